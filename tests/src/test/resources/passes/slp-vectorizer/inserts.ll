; A chain of inserts seeds a tree, and lanes that it does not set are kept.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @whole
; CHECK-NOT: insertelement
; CHECK: fmul <4 x float>
; CHECK: @partial
; CHECK: fdiv <2 x float>
; CHECK: <i32 0, i32 1, i32 6, i32 7>

define <4 x float> @whole(ptr %a, ptr %b) {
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
  %r0 = fmul float %a0, %b0
  %r1 = fmul float %a1, %b1
  %r2 = fmul float %a2, %b2
  %r3 = fmul float %a3, %b3
  %v0 = insertelement <4 x float> poison, float %r0, i32 0
  %v1 = insertelement <4 x float> %v0, float %r1, i32 1
  %v2 = insertelement <4 x float> %v1, float %r2, i32 2
  %v3 = insertelement <4 x float> %v2, float %r3, i32 3
  ret <4 x float> %v3
}

define <4 x float> @partial(ptr %a, ptr %b, <4 x float> %v0) {
  %a0 = load float, ptr %a
  %a.1 = getelementptr inbounds float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %b0 = load float, ptr %b
  %b.1 = getelementptr inbounds float, ptr %b, i64 1
  %b1 = load float, ptr %b.1
  %r0 = fdiv float %a0, %b0
  %r1 = fdiv float %a1, %b1
  %v1 = insertelement <4 x float> %v0, float %r0, i32 0
  %v2 = insertelement <4 x float> %v1, float %r1, i32 1
  ret <4 x float> %v2
}
