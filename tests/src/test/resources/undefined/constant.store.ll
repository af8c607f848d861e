; A constant may not be written, even with what it holds. The last run is a near miss.
; RUN: assay run %s --entry f --arg @fixed
; RUN: assay run %s --entry f --arg @free

@fixed = constant i32 1
@free = global i32 1

define void @f(ptr %p) {
  store i32 1, ptr %p
  ret void
}
