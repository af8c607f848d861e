; inbounds may go one past the end and come back, but no further. The last run is a near miss.
; RUN: assay run %s --entry f --arg 5
; RUN: assay run %s --entry f --arg -1
; RUN: assay run %s --entry f --arg 4

@g = global [4 x i8] c"abcd"

define i8 @f(i64 %i) {
  %far = getelementptr inbounds i8, ptr @g, i64 %i
  %back = sub i64 0, %i
  %p = getelementptr inbounds i8, ptr %far, i64 %back
  %v = load i8, ptr %p
  ret i8 %v
}
