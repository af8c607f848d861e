; A known slow-down: a sum that is computed before the loop is not pulled into it.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: %outside = add i32 %a, %b
; CHECK: loop:
; CHECK: add i32 %outside, 3

define void @f(ptr %p, i32 %a, i32 %b) {
entry:
  %outside = add i32 %a, %b
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = add i32 %i, 1
  %y = add i32 %x, %outside
  %r = add i32 %y, 2
  store i32 %r, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
