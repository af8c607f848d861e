; A mustprogress loop may not repeat a state. The last run is a near miss.
; RUN: assay run %s --entry f --arg 2 --strict
; RUN: assay run %s --entry f --arg 3 --strict

define void @f(i8 %step) mustprogress {
entry:
  br label %loop

loop:
  %i = phi i8 [ 1, %entry ], [ %next, %loop ]
  %next = add i8 %i, %step
  %done = icmp eq i8 %next, 0
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
