; A lane that is padded with a product by 1 keeps no nsw in one bit, where that is -1.
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --force=1=take
; CHECK: mul nuw <2 x i1>

define i1 @f(i1 noundef %x, i1 noundef %y) {
  %product = mul nuw nsw i1 %y, %x
  %left = sub i1 %product, false
  %right = sub i1 %x, false
  %result = mul i1 %left, %right
  ret i1 %result
}
