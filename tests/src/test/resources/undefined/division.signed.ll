; The divisor may not be zero, nor the quotient too large. The last run is a near miss.
; RUN: assay run %s --entry f --arg 1 --arg 0
; RUN: assay run %s --entry f --arg -128 --arg -1
; RUN: assay run %s --entry f --arg -127 --arg -1

define i8 @f(i8 %a, i8 %b) {
  %r = srem i8 %a, %b
  ret i8 %r
}
