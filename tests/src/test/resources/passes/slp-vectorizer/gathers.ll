; Constants are a literal, a splat is a broadcast, lanes of two vectors are one shuffle, and masks
; merge with those of earlier shuffles.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @constants
; CHECK: <i32 1, i32 2, i32 3, i32 4>
; CHECK: @splat
; CHECK: insertelement
; CHECK-NOT: insertelement
; CHECK: zeroinitializer
; CHECK: @two_sources
; CHECK: shufflevector <4 x i32> %v, <4 x i32> %w, <4 x i32> <i32 0, i32 4, i32 1, i32 5>
; CHECK-NOT: shufflevector
; CHECK: @reversed_twice
; CHECK-NOT: shufflevector
; CHECK: store <4 x i32> %v

define void @constants(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %r0 = add i32 %a0, 1
  %r1 = add i32 %a1, 2
  %r2 = add i32 %a2, 3
  %r3 = add i32 %a3, 4
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}

define void @splat(ptr noalias %o, ptr %a, i32 %x) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %r0 = add i32 %a0, %x
  %r1 = add i32 %a1, %x
  %r2 = add i32 %a2, %x
  %r3 = add i32 %a3, %x
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}

define void @two_sources(ptr %o, <4 x i32> %v, <4 x i32> %w) {
  %r0 = extractelement <4 x i32> %v, i32 0
  %r1 = extractelement <4 x i32> %w, i32 0
  %r2 = extractelement <4 x i32> %v, i32 1
  %r3 = extractelement <4 x i32> %w, i32 1
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}

define void @reversed_twice(ptr %o, <4 x i32> %v) {
  %s = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %r0 = extractelement <4 x i32> %s, i32 3
  %r1 = extractelement <4 x i32> %s, i32 2
  %r2 = extractelement <4 x i32> %s, i32 1
  %r3 = extractelement <4 x i32> %s, i32 0
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
