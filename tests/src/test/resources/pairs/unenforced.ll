; Right by a rule that the interpreter does not follow, so that a difference proves nothing.

declare void @unknown()
declare void @takes(ptr)

define float @src.open.denormal_flushed() "denormal-fp-math"="preserve-sign" {
  %r = fmul float 0x3810000000000000, 0.5
  ret float %r
}

define float @tgt.open.denormal_flushed() "denormal-fp-math"="preserve-sign" {
  ret float 0.0
}

define i32 @src.open.invariant_start(ptr noundef %p) {
  %a = load i32, ptr %p
  %i = call ptr @llvm.invariant.start.p0(i64 4, ptr %p)
  call void @unknown()
  %b = load i32, ptr %p
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @tgt.open.invariant_start(ptr noundef %p) {
  %i = call ptr @llvm.invariant.start.p0(i64 4, ptr %p)
  call void @unknown()
  ret i32 0
}

define i32 @src.open.invariant_group(ptr noundef %p) {
  %a = load i32, ptr %p, !invariant.group !{}
  call void @takes(ptr %p)
  %b = load i32, ptr %p, !invariant.group !{}
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @tgt.open.invariant_group(ptr noundef %p) {
  call void @takes(ptr %p)
  ret i32 0
}

define void @src.open.only_callee(ptr noundef %f) {
  call void %f(), !callees !{ptr @unknown}
  ret void
}

define void @tgt.open.only_callee(ptr noundef %f) {
  call void @unknown()
  ret void
}

define float @src.open.inexact_division(float noundef %x) {
  %r = fdiv float %x, 3.0, !fpmath !{float 2.5}
  ret float %r
}

define float @tgt.open.inexact_division(float noundef %x) {
  %r = fmul float %x, 0x3FD5555560000000
  ret float %r
}
