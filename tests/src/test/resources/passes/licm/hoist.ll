; Invariant code leaves the loop, unless a store may change it or it could trap where it did not run.
; RUN: assay opt %s --passes=licm
; CHECK: %sum = add i32 %x, %y
; CHECK: %apart = load i32, ptr %q
; CHECK: %sure = udiv i32 %x, %y
; CHECK: loop:
; CHECK: %clobbered = load i32, ptr %r
; CHECK: then:
; CHECK: %unsure = udiv i32 %y, %x

define void @f(ptr %p, ptr noalias %q, ptr %r, i32 %x, i32 %y, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = add i32 %x, %y
  %apart = load i32, ptr %q
  %sure = udiv i32 %x, %y
  %clobbered = load i32, ptr %r
  %a = add i32 %i, %sum
  %b = add i32 %a, %apart
  %d = add i32 %b, %sure
  %e = add i32 %d, %clobbered
  %at = getelementptr i32, ptr %p, i32 %i
  store i32 %e, ptr %at
  br i1 %c, label %then, label %latch
then:
  %unsure = udiv i32 %y, %x
  store i32 %unsure, ptr %at
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
