; A callee must be a function with the type and convention of the call. The last run is a near miss.
; RUN: assay run %s --entry f --arg @wider
; RUN: assay run %s --entry f --arg @fast
; RUN: assay run %s --entry f --arg @data
; RUN: assay run %s --entry f --arg @fits

@data = global i32 0

define i32 @fits(i32 %x) {
  ret i32 %x
}

define i32 @wider(i64 %x) {
  ret i32 0
}

define fastcc i32 @fast(i32 %x) {
  ret i32 %x
}

define i32 @f(ptr %callee) {
  %r = call i32 %callee(i32 7)
  ret i32 %r
}
