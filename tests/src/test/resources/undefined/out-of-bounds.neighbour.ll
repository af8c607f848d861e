; A pointer reaches only its own object, even at the address of another. The last run is a near miss.
; RUN: assay run %s --entry f --arg true
; RUN: assay run %s --entry f --arg false

@a = global i32 1
@b = global i32 2

define i32 @f(i1 %cross) {
  %from = ptrtoint ptr @a to i64
  %to = ptrtoint ptr @b to i64
  %distance = sub i64 %to, %from
  %offset = select i1 %cross, i64 %distance, i64 0
  %p = getelementptr i8, ptr @a, i64 %offset
  %v = load i32, ptr %p
  ret i32 %v
}
