; Common factors are taken out, and a shift counts as a multiply.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: @common
; CHECK: add i32 %b, %c
; CHECK: %r = mul i32 %1, %a
; CHECK: @shifts
; CHECK: %r = mul i32 %a, 11
; CHECK-NOT: add

define i32 @common(i32 %a, i32 %b, i32 %c) {
  %x = mul i32 %a, %b
  %y = mul i32 %c, %a
  %r = add i32 %x, %y
  ret i32 %r
}

define i32 @shifts(i32 %a, i32 %b, i32 %c) {
  %x = shl i32 %a, 3
  %y = shl i32 %a, 1
  %z = add i32 %x, %y
  %r = add i32 %z, %a
  ret i32 %r
}
