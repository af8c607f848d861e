; A pair that is computed already is used again.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: %r = add i32 %b, %s

define i32 @f(ptr %p, i32 %a, i32 %b, i32 %c) {
  %s = add i32 %a, %c
  store i32 %s, ptr %p
  %x = add i32 %a, %b
  %r = add i32 %x, %c
  ret i32 %r
}
