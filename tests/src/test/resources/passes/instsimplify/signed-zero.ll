; An fabs with nsz may give a negative zero, so a second one goes only if it has nsz too.
; RUN: assay opt %s --passes=instsimplify
; CHECK: @kept(
; CHECK: ret double %outer
; CHECK: @both(
; CHECK: ret double %inner
; CHECK: @neither(
; CHECK: ret double %inner

define double @kept(double %x) {
  %inner = call nsz double @llvm.fabs.f64(double %x)
  %outer = call double @llvm.fabs.f64(double %inner)
  ret double %outer
}

define double @both(double %x) {
  %inner = call nsz double @llvm.fabs.f64(double %x)
  %outer = call nsz double @llvm.fabs.f64(double %inner)
  ret double %outer
}

define double @neither(double %x) {
  %inner = call double @llvm.fabs.f64(double %x)
  %outer = call double @llvm.fabs.f64(double %inner)
  ret double %outer
}
