; Accumulators become one vector. The splat is made before the loop and the extracts after it.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: zeroinitializer
; CHECK: loop:
; CHECK: phi <4 x float>
; CHECK: fmul <4 x float>
; CHECK: fadd <4 x float>
; CHECK-NOT: extractelement
; CHECK: exit:
; CHECK: extractelement

define void @f(ptr %a, float %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s0 = phi float [ 0.0, %entry ], [ %t0, %loop ]
  %s1 = phi float [ 0.0, %entry ], [ %t1, %loop ]
  %s2 = phi float [ 0.0, %entry ], [ %t2, %loop ]
  %s3 = phi float [ 0.0, %entry ], [ %t3, %loop ]
  %a0 = load float, ptr %a
  %a.1 = getelementptr inbounds float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %a.2 = getelementptr inbounds float, ptr %a, i64 2
  %a2 = load float, ptr %a.2
  %a.3 = getelementptr inbounds float, ptr %a, i64 3
  %a3 = load float, ptr %a.3
  %m0 = fmul float %a0, %x
  %t0 = fadd float %s0, %m0
  %m1 = fmul float %a1, %x
  %t1 = fadd float %s1, %m1
  %m2 = fmul float %a2, %x
  %t2 = fadd float %s2, %m2
  %m3 = fmul float %a3, %x
  %t3 = fadd float %s3, %m3
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 9
  br i1 %again, label %loop, label %exit
exit:
  call void @use(float %t0, float %t1, float %t2, float %t3)
  ret void
}

declare void @use(float, float, float, float)
