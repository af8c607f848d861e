; A zero divisor counts even in a lane that nothing uses. The last run is a near miss.
; RUN: assay run %s --entry f --arg 0
; RUN: assay run %s --entry f --arg 1

define i32 @f(i32 %b) {
  %divisors = insertelement <2 x i32> <i32 2, i32 1>, i32 %b, i32 1
  %q = udiv <2 x i32> <i32 8, i32 8>, %divisors
  %r = extractelement <2 x i32> %q, i32 0
  ret i32 %r
}
