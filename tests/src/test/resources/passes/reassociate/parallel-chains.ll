; A known slow-down: folding the constants must not turn a balanced sum into one long chain.
;
; RUN: assay opt %s --passes=reassociate --target=x86-64-v3
; CHECK: float %a, %b
; CHECK: float %c, %d
; CHECK: float %e, %f
; CHECK: 3.0

define float @f(float %a, float %b, float %c, float %d, float %e, float %f) {
  %s = fadd reassoc nsz float %a, %b
  %t = fadd reassoc nsz float %c, %d
  %u = fadd reassoc nsz float %e, 1.0
  %v = fadd reassoc nsz float %f, 2.0
  %x = fadd reassoc nsz float %s, %t
  %y = fadd reassoc nsz float %u, %v
  %r = fadd reassoc nsz float %x, %y
  ret float %r
}
