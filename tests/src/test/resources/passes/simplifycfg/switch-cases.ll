; Cases that cannot match or that equal the default go; one range becomes a branch.
; RUN: assay opt %s --passes=simplifycfg

declare void @a()
declare void @b()
declare void @c()

define void @impossible_and_covered(i32 %x) {
entry:
  %low = urem i32 %x, 3
  switch i32 %low, label %exit [ i32 0, label %a
                                 i32 1, label %b
                                 i32 2, label %c
                                 i32 9, label %a ]
a:
  call void @a()
  br label %exit
b:
  call void @b()
  br label %exit
c:
  call void @c()
  br label %exit
exit:
  ret void
}

define void @range(i8 %x) {
entry:
  switch i8 %x, label %exit [ i8 -1, label %a
                              i8 0, label %a
                              i8 1, label %a
                              i8 50, label %exit ], !prof !0
a:
  call void @a()
  br label %exit
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 2, i32 2, i32 2, i32 1}
