; stackrestore ends the objects that were made since the save. The last run is a near miss.
; RUN: assay run %s --entry f --arg true
; RUN: assay run %s --entry f --arg false

define void @f(i1 %inner) {
  %outer = alloca i32
  br label %scope

scope:
  %saved = call ptr @llvm.stacksave.p0()
  %x = alloca i32
  call void @llvm.stackrestore.p0(ptr %saved)
  %p = select i1 %inner, ptr %x, ptr %outer
  store i32 1, ptr %p
  ret void
}
