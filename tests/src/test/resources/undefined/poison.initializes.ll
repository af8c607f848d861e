; Bytes that a function initializes are poison to it until it has. The last run is a near miss.
; RUN: assay run %s --entry f --arg @g --arg true
; RUN: assay run %s --entry f --arg @g --arg false

@g = global i32 1

define noundef i32 @f(ptr initializes((0, 4)) %p, i1 %early) {
  %before = load i32, ptr %p
  store i32 2, ptr %p
  %after = load i32, ptr %p
  %r = select i1 %early, i32 %before, i32 %after
  ret i32 %r
}
