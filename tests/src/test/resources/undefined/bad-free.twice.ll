; An object is freed once; null any number of times. The last run is a near miss.
; RUN: assay run %s --entry f --arg true
; RUN: assay run %s --entry f --arg false

declare ptr @malloc(i64)
declare void @free(ptr)

define void @f(i1 %real) {
  %new = call ptr @malloc(i64 8)
  %p = select i1 %real, ptr %new, ptr null
  call void @free(ptr %p)
  call void @free(ptr %p)
  ret void
}
