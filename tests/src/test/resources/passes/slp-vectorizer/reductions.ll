; Sums are reduced, but of floating-point numbers only with reassoc.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @integers
; CHECK: @llvm.vector.reduce.add.v
; CHECK: add i32
; CHECK: @fast
; CHECK: @llvm.vector.reduce.fadd.v
; CHECK: @strict
; CHECK-NOT: x float>
; CHECK: ret float
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --slp-vectorize-hor=false
; CHECK-NOT: reduce

define i32 @integers(ptr %a, i32 %x) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %a.4 = getelementptr inbounds i32, ptr %a, i64 4
  %a4 = load i32, ptr %a.4
  %a.5 = getelementptr inbounds i32, ptr %a, i64 5
  %a5 = load i32, ptr %a.5
  %a.6 = getelementptr inbounds i32, ptr %a, i64 6
  %a6 = load i32, ptr %a.6
  %a.7 = getelementptr inbounds i32, ptr %a, i64 7
  %a7 = load i32, ptr %a.7
  %a.8 = getelementptr inbounds i32, ptr %a, i64 8
  %a8 = load i32, ptr %a.8
  %a.9 = getelementptr inbounds i32, ptr %a, i64 9
  %a9 = load i32, ptr %a.9
  %a.10 = getelementptr inbounds i32, ptr %a, i64 10
  %a10 = load i32, ptr %a.10
  %a.11 = getelementptr inbounds i32, ptr %a, i64 11
  %a11 = load i32, ptr %a.11
  %a.12 = getelementptr inbounds i32, ptr %a, i64 12
  %a12 = load i32, ptr %a.12
  %a.13 = getelementptr inbounds i32, ptr %a, i64 13
  %a13 = load i32, ptr %a.13
  %a.14 = getelementptr inbounds i32, ptr %a, i64 14
  %a14 = load i32, ptr %a.14
  %a.15 = getelementptr inbounds i32, ptr %a, i64 15
  %a15 = load i32, ptr %a.15
  %s0 = add nsw i32 %x, %a0
  %s1 = add nsw i32 %s0, %a1
  %s2 = add nsw i32 %s1, %a2
  %s3 = add nsw i32 %s2, %a3
  %s4 = add nsw i32 %s3, %a4
  %s5 = add nsw i32 %s4, %a5
  %s6 = add nsw i32 %s5, %a6
  %s7 = add nsw i32 %s6, %a7
  %s8 = add nsw i32 %s7, %a8
  %s9 = add nsw i32 %s8, %a9
  %s10 = add nsw i32 %s9, %a10
  %s11 = add nsw i32 %s10, %a11
  %s12 = add nsw i32 %s11, %a12
  %s13 = add nsw i32 %s12, %a13
  %s14 = add nsw i32 %s13, %a14
  %s15 = add nsw i32 %s14, %a15
  ret i32 %s15
}

define float @fast(ptr %a, float %x) {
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
  %s0 = fadd reassoc float %x, %a0
  %s1 = fadd reassoc float %s0, %a1
  %s2 = fadd reassoc float %s1, %a2
  %s3 = fadd reassoc float %s2, %a3
  %s4 = fadd reassoc float %s3, %a4
  %s5 = fadd reassoc float %s4, %a5
  %s6 = fadd reassoc float %s5, %a6
  %s7 = fadd reassoc float %s6, %a7
  ret float %s7
}

define float @strict(ptr %a, float %x) {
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
  %s0 = fadd float %x, %a0
  %s1 = fadd float %s0, %a1
  %s2 = fadd float %s1, %a2
  %s3 = fadd float %s2, %a3
  %s4 = fadd float %s3, %a4
  %s5 = fadd float %s4, %a5
  %s6 = fadd float %s5, %a6
  %s7 = fadd float %s6, %a7
  ret float %s7
}
