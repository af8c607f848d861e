; longjmp needs the function that called setjmp to be running still. The last run is a near miss.
; RUN: assay run %s --entry f --arg false
; RUN: assay run %s --entry f --arg true

@buffer = global [25 x i64] zeroinitializer
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)

define i32 @mark(i1 %jump) {
  %r = call i32 @_setjmp(ptr @buffer)
  %first = icmp eq i32 %r, 0
  %now = and i1 %first, %jump
  br i1 %now, label %go, label %done

go:
  call void @longjmp(ptr @buffer, i32 0)
  unreachable

done:
  ret i32 %r
}

define i32 @f(i1 %inside) {
  %r = call i32 @mark(i1 %inside)
  br i1 %inside, label %done, label %late

late:
  call void @longjmp(ptr @buffer, i32 1)
  unreachable

done:
  ret i32 %r
}
