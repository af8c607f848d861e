; A store must lie within its object. The last run is a near miss.
; RUN: assay run %s --entry f --arg 7
; RUN: assay run %s --entry f --arg -1
; RUN: assay run %s --entry f --arg 6

declare ptr @malloc(i64)
declare void @free(ptr)

define void @f(i64 %i) {
  %p = call ptr @malloc(i64 10)
  %q = getelementptr i8, ptr %p, i64 %i
  store i32 1, ptr %q, align 1
  ret void
}
