; A known slow-down: x86 adds each load to the sum for nothing, so two of them are no cheaper as a
; vector.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: refused: vectorize reduction of <2 x i64>
; CHECK: load.into-arithmetic
; CHECK-NOT: call

define i64 @f(ptr %a, i64 %x) {
  %a0 = load i64, ptr %a
  %a.1 = getelementptr inbounds i64, ptr %a, i64 1
  %a1 = load i64, ptr %a.1
  %s = add i64 %x, %a0
  %t = add i64 %s, %a1
  ret i64 %t
}
