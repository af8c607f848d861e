; Null may not be read, though no bytes may be copied from it. The last run is a near miss.
; RUN: assay run %s --entry f --arg 4
; RUN: assay run %s --entry f --arg 0

define void @f(i64 %size) {
  %x = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %x, ptr null, i64 %size, i1 false)
  ret void
}
