; Each step of one inbounds getelementptr must stay in the object. The last run is a near miss.
; RUN: assay run %s --entry f --arg 3 --arg -5
; RUN: assay run %s --entry f --arg -1 --arg 3
; RUN: assay run %s --entry f --arg 2 --arg -1

@g = global [2 x [2 x i8]] zeroinitializer

define i8 @f(i64 %row, i64 %column) {
  %p = getelementptr inbounds [2 x i8], ptr @g, i64 %row, i64 %column
  %v = load i8, ptr %p
  ret i8 %v
}
