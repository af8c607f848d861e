; The order of the sum must stay, but its terms can be computed together.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: fdiv <4 x float>
; CHECK: extractelement
; CHECK: fadd float

define float @f(ptr %a, ptr %b) {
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
  %r0 = fdiv float %a0, %b0
  %r1 = fdiv float %a1, %b1
  %r2 = fdiv float %a2, %b2
  %r3 = fdiv float %a3, %b3
  %s1 = fadd float %r0, %r1
  %s2 = fadd float %s1, %r2
  %s3 = fadd float %s2, %r3
  ret float %s3
}
