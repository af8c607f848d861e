; Empty blocks are passed by, unless a phi needs them or they give a loop its shape.
; RUN: assay opt %s --passes='simplifycfg<no-speculate-blocks>'
; RUN: assay opt %s --passes=simplifycfg --keep-loops=false --speculate-blocks=false
; CHECK: @loop
; CHECK-NOT: latch:

declare i32 @a()
declare i32 @b()

define i32 @nested_joins(i1 %c, i1 %d) {
entry:
  br i1 %c, label %outer, label %join
outer:
  %x = call i32 @a()
  br i1 %d, label %inner, label %inner.join
inner:
  %y = call i32 @b()
  br label %inner.join
inner.join:
  %z = phi i32 [ %x, %outer ], [ %y, %inner ]
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ %z, %inner.join ]
  ret i32 %r
}

define i32 @needed_by_phis(i1 %c) {
entry:
  br i1 %c, label %needed, label %join
needed:
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 2, %needed ]
  %twin = phi i32 [ 1, %entry ], [ 2, %needed ]
  %sum = add i32 %r, %twin
  ret i32 %sum
}

define void @loop() {
entry:
  br label %header
header:
  %x = call i32 @a()
  switch i32 %x, label %latch [ i32 0, label %exit
                                i32 7, label %body ]
body:
  %y = call i32 @b()
  br label %latch
latch:
  br label %header
exit:
  ret void
}
