; Even and odd lanes come from one load. Where the odd ones are not read at all, they are masked off
; if the target can do that.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @pairs
; CHECK: load <8 x float>
; CHECK-NOT: = load
; CHECK: @even
; CHECK: @llvm.masked.load.v8f32
;
; RUN: assay opt %s --passes=slp-vectorizer --target=aarch64
; CHECK-NOT: masked

define void @pairs(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load float, ptr %a
  %a.1 = getelementptr inbounds float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %a.2 = getelementptr inbounds float, ptr %a, i64 2
  %a2 = load float, ptr %a.2
  %a.3 = getelementptr inbounds float, ptr %a, i64 3
  %a3 = load float, ptr %a.3
  %a.4 = getelementptr inbounds float, ptr %a, i64 4
  %a4 = load float, ptr %a.4
  %a.5 = getelementptr inbounds float, ptr %a, i64 5
  %a5 = load float, ptr %a.5
  %a.6 = getelementptr inbounds float, ptr %a, i64 6
  %a6 = load float, ptr %a.6
  %a.7 = getelementptr inbounds float, ptr %a, i64 7
  %a7 = load float, ptr %a.7
  %r0 = fmul float %a0, %a1
  %r1 = fmul float %a2, %a3
  %r2 = fmul float %a4, %a5
  %r3 = fmul float %a6, %a7
  store float %r0, ptr %o
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %r1, ptr %o.1
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %r2, ptr %o.2
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %r3, ptr %o.3
  ret void
}

define void @even(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load float, ptr %a
  %a.2 = getelementptr inbounds float, ptr %a, i64 2
  %a1 = load float, ptr %a.2
  %a.4 = getelementptr inbounds float, ptr %a, i64 4
  %a2 = load float, ptr %a.4
  %a.6 = getelementptr inbounds float, ptr %a, i64 6
  %a3 = load float, ptr %a.6
  %a.8 = getelementptr inbounds float, ptr %a, i64 8
  %a4 = load float, ptr %a.8
  %a.10 = getelementptr inbounds float, ptr %a, i64 10
  %a5 = load float, ptr %a.10
  %a.12 = getelementptr inbounds float, ptr %a, i64 12
  %a6 = load float, ptr %a.12
  %a.14 = getelementptr inbounds float, ptr %a, i64 14
  %a7 = load float, ptr %a.14
  %r0 = fmul float %a0, 3.0
  %r1 = fmul float %a1, 3.0
  %r2 = fmul float %a2, 3.0
  %r3 = fmul float %a3, 3.0
  %r4 = fmul float %a4, 3.0
  %r5 = fmul float %a5, 3.0
  %r6 = fmul float %a6, 3.0
  %r7 = fmul float %a7, 3.0
  store float %r0, ptr %o
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %r1, ptr %o.1
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %r2, ptr %o.2
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %r3, ptr %o.3
  %o.4 = getelementptr inbounds float, ptr %o, i64 4
  store float %r4, ptr %o.4
  %o.5 = getelementptr inbounds float, ptr %o, i64 5
  store float %r5, ptr %o.5
  %o.6 = getelementptr inbounds float, ptr %o, i64 6
  store float %r6, ptr %o.6
  %o.7 = getelementptr inbounds float, ptr %o, i64 7
  store float %r7, ptr %o.7
  ret void
}
