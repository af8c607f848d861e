; Constants anywhere in a tree fold into one.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: @sum
; CHECK: %r = add i32 %1, 3
; CHECK: @product
; CHECK: %r = mul i32 %1, 15
; CHECK: @mask
; CHECK: %r = and i32 %1, 4
; CHECK: @bits
; CHECK: %r = or i32 %1, 3
; CHECK: @flips
; CHECK: %r = xor i32 %1, 6

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %x = add i32 %a, 1
  %y = add i32 %b, 2
  %r = add i32 %x, %y
  ret i32 %r
}

define i32 @product(i32 %a, i32 %b, i32 %c) {
  %x = mul i32 %a, 3
  %y = mul i32 %b, 5
  %r = mul i32 %x, %y
  ret i32 %r
}

define i32 @mask(i32 %a, i32 %b, i32 %c) {
  %x = and i32 %a, 6
  %y = and i32 %b, 12
  %r = and i32 %x, %y
  ret i32 %r
}

define i32 @bits(i32 %a, i32 %b, i32 %c) {
  %x = or i32 %a, 1
  %y = or i32 %b, 2
  %r = or i32 %x, %y
  ret i32 %r
}

define i32 @flips(i32 %a, i32 %b, i32 %c) {
  %x = xor i32 %a, 3
  %y = xor i32 %b, 5
  %r = xor i32 %x, %y
  ret i32 %r
}
