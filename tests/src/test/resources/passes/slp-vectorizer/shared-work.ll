; Sums and differences share their products, so both groups of stores are one plan.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: taken: vectorize stores of <4 x float>, <4 x float>
; CHECK: fmul <4 x float>
; CHECK-NOT: fmul
; CHECK-NOT: extractelement

define void @f(ptr noalias %o, ptr noalias %p, ptr %a, ptr %b) {
  %a0 = load float, ptr %a
  %a.1 = getelementptr inbounds float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %a.2 = getelementptr inbounds float, ptr %a, i64 2
  %a2 = load float, ptr %a.2
  %a.3 = getelementptr inbounds float, ptr %a, i64 3
  %a3 = load float, ptr %a.3
  %b0 = load float, ptr %b
  %b.1 = getelementptr inbounds float, ptr %b, i64 1
  %b1 = load float, ptr %b.1
  %b.2 = getelementptr inbounds float, ptr %b, i64 2
  %b2 = load float, ptr %b.2
  %b.3 = getelementptr inbounds float, ptr %b, i64 3
  %b3 = load float, ptr %b.3
  %t0 = fmul float %a0, %b0
  %s0 = fadd float %t0, %a0
  %d0 = fsub float %t0, %a0
  store float %s0, ptr %o
  store float %d0, ptr %p
  %t1 = fmul float %a1, %b1
  %s1 = fadd float %t1, %a1
  %d1 = fsub float %t1, %a1
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %s1, ptr %o.1
  %p.1 = getelementptr inbounds float, ptr %p, i64 1
  store float %d1, ptr %p.1
  %t2 = fmul float %a2, %b2
  %s2 = fadd float %t2, %a2
  %d2 = fsub float %t2, %a2
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %s2, ptr %o.2
  %p.2 = getelementptr inbounds float, ptr %p, i64 2
  store float %d2, ptr %p.2
  %t3 = fmul float %a3, %b3
  %s3 = fadd float %t3, %a3
  %d3 = fsub float %t3, %a3
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %s3, ptr %o.3
  %p.3 = getelementptr inbounds float, ptr %p, i64 3
  store float %d3, ptr %p.3
  ret void
}
