; Constructors run by priority before main, and destructors the other way round after it.
; RUN: assay run %s -- main other

@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 200, ptr @b, ptr null }, { i32, ptr, ptr } { i32 100, ptr @a, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 100, ptr @a, ptr null }, { i32, ptr, ptr } { i32 200, ptr @b, ptr null }]
declare i32 @putchar(i32)
declare i32 @puts(ptr)

define void @a() {
  %r = call i32 @putchar(i32 97)
  ret void
}

define void @b() {
  %r = call i32 @putchar(i32 98)
  ret void
}

define i32 @main(i32 %argc, ptr %argv) {
  %second = getelementptr ptr, ptr %argv, i64 1
  %word = load ptr, ptr %second
  %r = call i32 @puts(ptr %word)
  ret i32 %argc
}
