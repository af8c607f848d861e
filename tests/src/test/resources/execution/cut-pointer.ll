; What is left of a pointer after a byte of it is overwritten keeps its value when it is moved, even
; if the move begins at that byte.
; RUN: assay run %s --entry moved
; CHECK: i1 true

@target = global i8 0

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define i1 @moved() {
  %object = alloca [32 x i8], align 8
  %word = getelementptr i8, ptr %object, i64 8
  store ptr @target, ptr %word
  %from = getelementptr i8, ptr %object, i64 9
  store i8 0, ptr %from
  %rest = getelementptr i8, ptr %object, i64 11
  %before = load i8, ptr %rest
  %to = getelementptr i8, ptr %object, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 16, i1 false)
  %copy = getelementptr i8, ptr %object, i64 3
  %after = load i8, ptr %copy
  %same = icmp eq i8 %before, %after
  ret i1 %same
}
