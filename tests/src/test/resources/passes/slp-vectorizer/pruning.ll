; The shifts would need two gathers to save four cheap instructions, so their results are gathered
; instead.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK-NOT: shl <
; CHECK: insertelement
; CHECK: fdiv <4 x float>

define void @f(ptr noalias %o, ptr %a, i32 %x0, i32 %y0, i32 %x1, i32 %y1, i32 %x2, i32 %y2, i32 %x3, i32 %y3) {
  %a0 = load float, ptr %a
  %a.1 = getelementptr inbounds float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %a.2 = getelementptr inbounds float, ptr %a, i64 2
  %a2 = load float, ptr %a.2
  %a.3 = getelementptr inbounds float, ptr %a, i64 3
  %a3 = load float, ptr %a.3
  %s0 = shl i32 %x0, %y0
  %n0 = sitofp i32 %s0 to float
  %r0 = fdiv float %a0, %n0
  %s1 = shl i32 %x1, %y1
  %n1 = sitofp i32 %s1 to float
  %r1 = fdiv float %a1, %n1
  %s2 = shl i32 %x2, %y2
  %n2 = sitofp i32 %s2 to float
  %r2 = fdiv float %a2, %n2
  %s3 = shl i32 %x3, %y3
  %n3 = sitofp i32 %s3 to float
  %r3 = fdiv float %a3, %n3
  store float %r0, ptr %o
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %r1, ptr %o.1
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %r2, ptr %o.2
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %r3, ptr %o.3
  ret void
}
