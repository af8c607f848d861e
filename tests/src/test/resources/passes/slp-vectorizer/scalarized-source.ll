; A vector of one lane lives in a scalar register, so its extract earns no credit.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks --slp-threshold=-100
; CHECK: saves
; CHECK-NOT: (extractelement)

define void @f(ptr %o, <1 x i64> %v0, <1 x i64> %v1) {
  %r0 = extractelement <1 x i64> %v0, i32 0
  %r1 = extractelement <1 x i64> %v1, i32 0
  store i64 %r0, ptr %o
  %o.1 = getelementptr inbounds i64, ptr %o, i64 1
  store i64 %r1, ptr %o.1
  ret void
}
