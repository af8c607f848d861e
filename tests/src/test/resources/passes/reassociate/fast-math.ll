; Floating point is regrouped only with both reassoc and nsz.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: @both
; CHECK: 3.0
; CHECK: @only_reassoc
; CHECK-NOT: 3.0

define float @both(float %a, float %b) {
  %x = fadd reassoc nsz float %a, 1.0
  %y = fadd reassoc nsz float %b, 2.0
  %r = fadd reassoc nsz float %x, %y
  ret float %r
}

define float @only_reassoc(float %a, float %b) {
  %x = fadd reassoc float %a, 1.0
  %y = fadd reassoc float %b, 2.0
  %r = fadd reassoc float %x, %y
  ret float %r
}

define float @only_nsz(float %a, float %b) {
  %x = fadd nsz float %a, 1.0
  %y = fadd nsz float %b, 2.0
  %r = fadd nsz float %x, %y
  ret float %r
}

define float @none(float %a, float %b) {
  %x = fadd float %a, 1.0
  %y = fadd float %b, 2.0
  %r = fadd float %x, %y
  ret float %r
}
