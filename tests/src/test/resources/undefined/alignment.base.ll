; Whole elements from a misaligned base are misaligned too. The last run is a near miss.
; RUN: assay run %s --entry f --arg 1
; RUN: assay run %s --entry f --arg 4

@g = global [32 x i8] zeroinitializer, align 8

define i32 @element(ptr %base, i64 %i) {
  %p = getelementptr inbounds i32, ptr %base, i64 %i
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @f(i64 %skip) {
  %base = getelementptr i8, ptr @g, i64 %skip
  %v = call i32 @element(ptr %base, i64 2)
  ret i32 %v
}
