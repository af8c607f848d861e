; The ranges of llvm.memcpy are equal or apart. The last run is a near miss.
; RUN: assay run %s --entry f --arg 7
; RUN: assay run %s --entry f --arg 8

@g = global [16 x i8] zeroinitializer

define void @f(i64 %i) {
  %p = getelementptr i8, ptr @g, i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @g, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr @g, i64 8, i1 false)
  ret void
}
