; Terms cancel: a subtraction is the sum with a negation, and a complement is one less than that.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: @difference
; CHECK: ret i32 %b
; CHECK: @complement
; CHECK: %r = add i32 %b, -1
; CHECK: @pairs
; CHECK: ret i32 %b
; CHECK: @contradiction
; CHECK: ret i32 0
; CHECK: @repeat
; CHECK: ret i32 %x

define i32 @difference(i32 %a, i32 %b, i32 %c) {
  %x = add i32 %a, %b
  %y = add i32 %x, %c
  %z = add i32 %c, %a
  %r = sub i32 %y, %z
  ret i32 %r
}

define i32 @complement(i32 %a, i32 %b, i32 %c) {
  %n = xor i32 %a, -1
  %x = add i32 %n, %b
  %r = add i32 %x, %a
  ret i32 %r
}

define i32 @pairs(i32 %a, i32 %b, i32 %c) {
  %x = xor i32 %a, %b
  %r = xor i32 %x, %a
  ret i32 %r
}

define i32 @contradiction(i32 %a, i32 %b, i32 %c) {
  %n = xor i32 %a, -1
  %x = and i32 %a, %b
  %r = and i32 %x, %n
  ret i32 %r
}

define i32 @repeat(i32 %a, i32 %b, i32 %c) {
  %x = or i32 %a, %b
  %r = or i32 %x, %a
  ret i32 %r
}
