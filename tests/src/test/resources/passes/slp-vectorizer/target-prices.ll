; No target has a vector multiply of 64-bit lanes, unless its file says so.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: refused: vectorize stores of <2 x i64>
; CHECK-NOT: mul <2 x i64>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=aarch64
; CHECK-NOT: mul <2 x i64>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=%S/fast-multiply.target
; CHECK: mul <2 x i64>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --slp-threshold=-100
; CHECK: mul <2 x i64>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --force 1=take
; CHECK: <2 x i64>

define void @f(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load i64, ptr %a
  %a.1 = getelementptr inbounds i64, ptr %a, i64 1
  %a1 = load i64, ptr %a.1
  %b0 = load i64, ptr %b
  %b.1 = getelementptr inbounds i64, ptr %b, i64 1
  %b1 = load i64, ptr %b.1
  %r0 = mul i64 %a0, %b0
  %r1 = mul i64 %a1, %b1
  store i64 %r0, ptr %o
  %o.1 = getelementptr inbounds i64, ptr %o, i64 1
  store i64 %r1, ptr %o.1
  ret void
}
