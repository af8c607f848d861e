; A scalar that is used outside the tree pays for its extract, and its user waits for the vector.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: (used outside the tree)
; CHECK: fdiv <4 x float>
; CHECK: %r1 = extractelement
; CHECK: %early = fadd float %r1

define float @f(ptr noalias %o, ptr %a, ptr %b) {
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
  %early = fadd float %r1, 1.0
  %r2 = fdiv float %a2, %b2
  %r3 = fdiv float %a3, %b3
  store float %r0, ptr %o
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %r1, ptr %o.1
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %r2, ptr %o.2
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %r3, ptr %o.3
  ret float %early
}
