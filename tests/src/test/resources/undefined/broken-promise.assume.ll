; An assumption must hold. The last run is a near miss.
; RUN: assay run %s --entry f --arg false
; RUN: assay run %s --entry f --arg true

define void @f(i1 %c) {
  call void @llvm.assume(i1 %c)
  ret void
}
