; The sum of a counter is a product, taken one bit wider so that halving it loses nothing.
; RUN: assay opt %s --passes=indvars,loop-deletion
; CHECK-NOT: phi
; CHECK: mul i9

define i8 @f(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %s = phi i8 [ 0, %entry ], [ %s.next, %loop ]
  %s.next = add i8 %s, %i
  %next = add i8 %i, 1
  %more = icmp ne i8 %i, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %s.next
}
