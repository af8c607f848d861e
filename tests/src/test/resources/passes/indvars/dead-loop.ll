; The exit value is all that the loop computes, so it is weighed against the loop and not the budget.
; RUN: assay opt %s --target=x86-64-v3 --scev-cheap-expansion-budget=0 --passes=indvars,loop-deletion
; CHECK-NOT: phi
; CHECK: = udiv
; RUN: assay opt %s --passes=indvars --target=x86-64-v3 --replexitval=never
; CHECK-NOT: = udiv
; CHECK: ret

define i32 @f(ptr %p, i32 %n, i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %i.next, %loop ]
  %s = phi i32 [ %a, %entry ], [ %s.next, %loop ]
  %s.next = add i32 %s, %b
  %i.next = add nsw i32 %i, -3
  %c = icmp sgt i32 %i, 2
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %s.next
}
