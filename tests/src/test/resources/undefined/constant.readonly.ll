; A readonly argument that points to a constant needs no watch: the write faults anyway. The last run is a near miss.
; RUN: assay run %s --entry f --arg @fixed --arg true
; RUN: assay run %s --entry f --arg @fixed --arg false

@fixed = constant i32 1
@free = global i32 1

define i32 @f(ptr readonly %p, i1 %through) {
  %q = select i1 %through, ptr %p, ptr @free
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}
