; An eighth power takes three multiplies.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: mul i32 %a, %a
; CHECK: mul
; CHECK: mul
; CHECK-NOT: mul

define i32 @f(i32 %a, i32 %b, i32 %c) {
  %p1 = mul i32 %a, %a
  %p2 = mul i32 %p1, %a
  %p3 = mul i32 %p2, %a
  %p4 = mul i32 %p3, %a
  %p5 = mul i32 %p4, %a
  %p6 = mul i32 %p5, %a
  %r = mul i32 %p6, %a
  ret i32 %r
}
