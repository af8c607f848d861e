; Terminators whose way is known become jumps, and what is left joins up.
; RUN: assay opt %s --passes=simplifycfg

declare void @a()
declare void @b()

define void @branch() {
entry:
  br i1 true, label %yes, label %no
yes:
  call void @a()
  ret void
no:
  call void @b()
  ret void
}

define void @switch() {
entry:
  switch i32 2, label %other [ i32 1, label %other
                               i32 2, label %two ]
two:
  call void @a()
  ret void
other:
  call void @b()
  ret void
}

define void @switch_on_select(i1 %c) {
entry:
  %x = select i1 %c, i32 1, i32 5
  switch i32 %x, label %other [ i32 1, label %one
                                i32 2, label %never ]
one:
  call void @a()
  ret void
never:
  call void @a()
  call void @a()
  ret void
other:
  call void @b()
  ret void
}

define void @indirect() {
entry:
  indirectbr ptr blockaddress(@indirect, %named), [label %named, label %other]
named:
  call void @a()
  ret void
other:
  call void @b()
  ret void
}

define void @negated(i1 %c) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %yes, label %exit, !prof !0
yes:
  call void @a()
  br label %exit
exit:
  ret void
}

define void @implied(i32 %x) {
entry:
  %big = icmp ugt i32 %x, 10
  br i1 %big, label %inner, label %exit
inner:
  call void @a()
  %medium = icmp ugt i32 %x, 5
  br i1 %medium, label %exit, label %never
never:
  call void @b()
  br label %exit
exit:
  ret void
}

define void @known_from_case(i32 %x) {
entry:
  switch i32 %x, label %exit [ i32 1, label %inner
                               i32 9, label %inner ]
inner:
  call void @a()
  %three = icmp eq i32 %x, 3
  br i1 %three, label %never, label %exit
never:
  call void @b()
  br label %exit
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 9}
