; A pointer keeps its object however its bytes are copied.
; RUN: assay run %s --entry bytewise
; RUN: assay run %s --entry unaligned
; RUN: assay run %s --entry as_vector
; RUN: assay run %s --entry first_byte

target datalayout = "E-p:32:32"

@target = global [4 x i8] c"wxyz"

define i8 @bytewise() {
entry:
  %from = alloca ptr
  %to = alloca ptr
  store ptr getelementptr (i8, ptr @target, i32 2), ptr %from
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr i8, ptr %from, i32 %i
  %byte = load i8, ptr %source
  %place = getelementptr i8, ptr %to, i32 %i
  store i8 %byte, ptr %place
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %exit

exit:
  %p = load ptr, ptr %to
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @unaligned() {
  %from = alloca [2 x ptr]
  %to = alloca [3 x ptr]
  store ptr getelementptr (i8, ptr @target, i32 -1), ptr %from
  %odd = getelementptr i8, ptr %to, i32 1
  call void @llvm.memcpy.p0.p0.i32(ptr %odd, ptr %from, i32 4, i1 false)
  call void @llvm.memmove.p0.p0.i32(ptr %to, ptr %odd, i32 4, i1 false)
  %before = load ptr, ptr %to
  %p = getelementptr i8, ptr %before, i32 4
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @as_vector() {
  %pair = alloca [2 x ptr]
  %copy = alloca [2 x ptr]
  store ptr @target, ptr %pair
  %both = load <2 x ptr>, ptr %pair, align 4
  store <2 x ptr> %both, ptr %copy, align 4
  %p = load ptr, ptr %copy
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @first_byte() {
  %x = alloca i32
  store i32 16909060, ptr %x
  %v = load i8, ptr %x
  ret i8 %v
}
