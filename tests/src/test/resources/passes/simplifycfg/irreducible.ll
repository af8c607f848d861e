; Folding the first branch moves the cycle's header, which threading must not copy.
; RUN: assay opt %s --passes=simplifycfg
; CHECK: icmp sle
; CHECK: ret void

define void @f() {
entry:
  br i1 false, label %loop, label %latch

loop:
  %0 = phi i8 [ 0, %entry ], [ %3, %latch ]
  %1 = icmp sle i8 %0, 1
  br i1 %1, label %latch, label %exit

latch:
  %2 = phi i8 [ 0, %entry ], [ %0, %loop ]
  %3 = add i8 %2, 1
  br label %loop

exit:
  ret void
}
