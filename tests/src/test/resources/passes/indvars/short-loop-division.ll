; A known slow-down: a division in place of a short loop. Here it would be a library call on 32-bit ARM.
; RUN: assay opt %s --target=thumbv8m --passes=indvars,loop-deletion --remarks
; CHECK: refused: replace all results of %loop
; CHECK-NOT: udiv i64
; CHECK: phi

define i64 @f(i8 %x, i8 %y) {
entry:
  %low = and i8 %x, 7
  %n = zext i8 %low to i64
  %few = and i8 %y, 3
  %wide = zext i8 %few to i64
  %step = add nuw nsw i64 %wide, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %steps = phi i64 [ 0, %entry ], [ %steps.next, %loop ]
  %steps.next = add i64 %steps, 1
  %next = add nuw nsw i64 %i, %step
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %steps.next
}
