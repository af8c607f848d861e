; A closed form that divides by a step which may be undef reads that step once.
; RUN: assay opt %s --passes=indvars --replexitval=always
; CHECK: exit:
; CHECK: %0 = freeze i64 %step
; CHECK-NOT: i64 %step
; CHECK: udiv

define i64 @steps(i8 %y, i8 noundef %limit) {
entry:
  %n = zext i8 %limit to i64
  %wide = zext i8 %y to i64
  %step = add i64 %wide, 1
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %steps = phi i64 [ 0, %entry ], [ %steps.next, %loop ]
  %steps.next = add i64 %steps, 1
  %next = add i64 %i, %step
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret i64 %steps.next
}
