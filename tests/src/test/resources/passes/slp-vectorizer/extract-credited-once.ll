; Both operands of the multiply are the same extracts, which can die only once.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: 4 (extractelement)
; CHECK-NOT: extractelement <

define void @f(ptr %o, <4 x i32> %v) {
  %v0 = extractelement <4 x i32> %v, i32 0
  %s0 = add i32 %v0, 1
  %v1 = extractelement <4 x i32> %v, i32 1
  %s1 = add i32 %v1, 1
  %v2 = extractelement <4 x i32> %v, i32 2
  %s2 = add i32 %v2, 1
  %v3 = extractelement <4 x i32> %v, i32 3
  %s3 = add i32 %v3, 1
  %r0 = xor i32 %s0, %v3
  %r1 = xor i32 %s1, %v2
  %r2 = xor i32 %s2, %v1
  %r3 = xor i32 %s3, %v0
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
