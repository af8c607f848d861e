; Only the start of a heap object may be freed. The last run is a near miss.
; RUN: assay run %s --entry f --arg false --arg 1
; RUN: assay run %s --entry f --arg true --arg 0
; RUN: assay run %s --entry f --arg false --arg 0

declare ptr @malloc(i64)
declare void @free(ptr)

define void @f(i1 %stack, i64 %i) {
  %x = alloca i64
  %new = call ptr @malloc(i64 8)
  %base = select i1 %stack, ptr %x, ptr %new
  %p = getelementptr i8, ptr %base, i64 %i
  call void @free(ptr %p)
  ret void
}
