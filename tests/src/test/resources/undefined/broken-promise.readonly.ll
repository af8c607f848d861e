; Nothing is written through a readonly argument. The last run is a near miss.
; RUN: assay run %s --entry f --arg @g --arg true
; RUN: assay run %s --entry f --arg @g --arg false

@g = global i32 0

define void @f(ptr readonly %p, i1 %through) {
  %q = select i1 %through, ptr %p, ptr @g
  store i32 1, ptr %q
  ret void
}
