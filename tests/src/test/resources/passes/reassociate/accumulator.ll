; The value from the last iteration is added last, so that iterations overlap.
;
; RUN: assay opt %s --passes=reassociate --target=x86-64-v3 --remarks
; CHECK: shorter recurrence
; CHECK: float %x, %y
; CHECK: %r = fadd reassoc nsz float %0, %sum

define void @f(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %r, %loop ]
  %x = uitofp i32 %i to float
  %y = fmul float %x, %x
  %s = fadd reassoc nsz float %sum, %x
  %r = fadd reassoc nsz float %s, %y
  store float %r, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
