; Slots become values: whole, field by field, through copies and fills, and when read as another type.
; RUN: assay opt %s --passes=sroa,instsimplify

declare void @escape(ptr)

define i32 @across_blocks(i1 %c, i32 %a) {
entry:
  %x = alloca i32
  store i32 0, ptr %x
  br i1 %c, label %then, label %join
then:
  store i32 %a, ptr %x
  br label %join
join:
  %r = load i32, ptr %x
  ret i32 %r
}

define i32 @copied_struct(ptr %p) {
  %pair = alloca { i32, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair, ptr align 4 %p, i64 8, i1 false)
  %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  %r = load i32, ptr %second
  ret i32 %r
}

define i16 @filled() {
  %bytes = alloca [8 x i8]
  call void @llvm.memset.p0.i64(ptr %bytes, i8 1, i64 8, i1 false)
  %middle = getelementptr i8, ptr %bytes, i64 2
  %r = load i16, ptr %middle, align 1
  ret i16 %r
}

define i32 @punned(float %f) {
  %union = alloca float
  store float %f, ptr %union
  %r = load i32, ptr %union
  ret i32 %r
}

define i32 @chosen(i1 %c, i32 %a, i32 %b) {
  %x = alloca i32
  %y = alloca i32
  store i32 %a, ptr %x
  store i32 %b, ptr %y
  %p = select i1 %c, ptr %x, ptr %y
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @escapes() {
  %x = alloca i32
  store i32 1, ptr %x
  call void @escape(ptr %x)
  %r = load i32, ptr %x
  ret i32 %r
}

define i32 @variable_index(i1 %c) {
  %array = alloca [2 x i32]
  store [2 x i32] [i32 4, i32 5], ptr %array
  %i = zext i1 %c to i64
  %p = getelementptr i32, ptr %array, i64 %i
  %r = load i32, ptr %p
  ret i32 %r
}
