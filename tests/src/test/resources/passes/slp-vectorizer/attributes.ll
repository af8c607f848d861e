; A function's attributes can forbid vectors, or narrow them.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @plain
; CHECK: <8 x i32>
; CHECK: @no_float
; CHECK-NOT: x i32>
; CHECK: @prefers_128
; CHECK-NOT: <8 x i32>
; CHECK: <4 x i32>
; CHECK-NOT: <8 x i32>
; CHECK: @no_sse
; CHECK-NOT: x i32>

define void @plain(ptr noalias %o, ptr %a, ptr %b) {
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
  store i32 %a0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %a1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %a2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %a3, ptr %o.3
  %o.4 = getelementptr inbounds i32, ptr %o, i64 4
  store i32 %a4, ptr %o.4
  %o.5 = getelementptr inbounds i32, ptr %o, i64 5
  store i32 %a5, ptr %o.5
  %o.6 = getelementptr inbounds i32, ptr %o, i64 6
  store i32 %a6, ptr %o.6
  %o.7 = getelementptr inbounds i32, ptr %o, i64 7
  store i32 %a7, ptr %o.7
  ret void
}

define void @no_float(ptr noalias %o, ptr %a, ptr %b) noimplicitfloat {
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
  store i32 %a0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %a1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %a2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %a3, ptr %o.3
  %o.4 = getelementptr inbounds i32, ptr %o, i64 4
  store i32 %a4, ptr %o.4
  %o.5 = getelementptr inbounds i32, ptr %o, i64 5
  store i32 %a5, ptr %o.5
  %o.6 = getelementptr inbounds i32, ptr %o, i64 6
  store i32 %a6, ptr %o.6
  %o.7 = getelementptr inbounds i32, ptr %o, i64 7
  store i32 %a7, ptr %o.7
  ret void
}

define void @prefers_128(ptr noalias %o, ptr %a, ptr %b) "prefer-vector-width"="128" {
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
  store i32 %a0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %a1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %a2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %a3, ptr %o.3
  %o.4 = getelementptr inbounds i32, ptr %o, i64 4
  store i32 %a4, ptr %o.4
  %o.5 = getelementptr inbounds i32, ptr %o, i64 5
  store i32 %a5, ptr %o.5
  %o.6 = getelementptr inbounds i32, ptr %o, i64 6
  store i32 %a6, ptr %o.6
  %o.7 = getelementptr inbounds i32, ptr %o, i64 7
  store i32 %a7, ptr %o.7
  ret void
}

define void @no_sse(ptr noalias %o, ptr %a, ptr %b) "target-features"="-sse2" {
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
  store i32 %a0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %a1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %a2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %a3, ptr %o.3
  %o.4 = getelementptr inbounds i32, ptr %o, i64 4
  store i32 %a4, ptr %o.4
  %o.5 = getelementptr inbounds i32, ptr %o, i64 5
  store i32 %a5, ptr %o.5
  %o.6 = getelementptr inbounds i32, ptr %o, i64 6
  store i32 %a6, ptr %o.6
  %o.7 = getelementptr inbounds i32, ptr %o, i64 7
  store i32 %a7, ptr %o.7
  ret void
}
