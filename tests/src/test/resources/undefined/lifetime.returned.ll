; A stack object ends with its function. The last run is a near miss.
; RUN: assay run %s --entry f --arg true
; RUN: assay run %s --entry f --arg false

@g = global i32 3

define ptr @leak(i1 %local) {
  %x = alloca i32
  store i32 3, ptr %x
  %p = select i1 %local, ptr %x, ptr @g
  ret ptr %p
}

define i32 @f(i1 %local) {
  %p = call ptr @leak(i1 %local)
  %v = load i32, ptr %p
  ret i32 %v
}
