; An access must have the alignment that it claims. The last run is a near miss.
; RUN: assay run %s --entry f --arg 2
; RUN: assay run %s --entry f --arg 4

@g = global [16 x i8] zeroinitializer, align 8

define i32 @f(i64 %i) {
  %p = getelementptr inbounds i8, ptr @g, i64 %i
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
