; Poison survives memory, and is found where it is used. The last run is a near miss.
; RUN: assay run %s --entry f --arg 32
; RUN: assay run %s --entry f --arg 31

@g = global [2 x i32] zeroinitializer

define i32 @f(i32 %count) {
  %shifted = shl i32 1, %count
  store i32 %shifted, ptr @g
  %copy = getelementptr i8, ptr @g, i64 4
  %moved = load i32, ptr @g
  store i32 %moved, ptr %copy
  %divisor = load i32, ptr %copy
  %r = udiv i32 8, %divisor
  ret i32 %r
}
