; Masks of one value merge under xor.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: %r = and i32 %a, 10
; CHECK-NOT: xor

define i32 @f(i32 %a, i32 %b, i32 %c) {
  %x = and i32 %a, 12
  %y = and i32 %a, 6
  %r = xor i32 %x, %y
  ret i32 %r
}
