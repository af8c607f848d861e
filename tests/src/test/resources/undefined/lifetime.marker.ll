; A store after lifetime.end needs another lifetime.start. The last run is a near miss.
; RUN: assay run %s --entry f --arg false
; RUN: assay run %s --entry f --arg true

define void @f(i1 %restart) {
  %x = alloca i32
  call void @llvm.lifetime.start.p0(ptr %x)
  call void @llvm.lifetime.end.p0(ptr %x)
  br i1 %restart, label %again, label %use

again:
  call void @llvm.lifetime.start.p0(ptr %x)
  br label %use

use:
  store i32 1, ptr %x
  ret void
}
