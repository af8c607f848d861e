; Null may not be called. The last run is a near miss.
; RUN: assay run %s --entry f --arg null
; RUN: assay run %s --entry f --arg @g

define void @g() {
  ret void
}

define void @f(ptr %callee) {
  call void %callee()
  ret void
}
