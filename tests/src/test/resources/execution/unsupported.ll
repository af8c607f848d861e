; What cannot be run is named, and only when it is reached.
; RUN: assay run %s --entry f --arg 0
; RUN: assay run %s --entry f --arg 1
; RUN: assay run %s --entry f --arg 2
; RUN: assay run %s --entry f --arg 3

declare i32 @fork()
declare void @llvm.amdgcn.s.barrier()

define void @f(i32 %which) {
  switch i32 %which, label %done [i32 1, label %assembly i32 2, label %outside i32 3, label %intrinsic]

assembly:
  call void asm "cpuid", ""()
  ret void

outside:
  %pid = call i32 @fork()
  ret void

intrinsic:
  call void @llvm.amdgcn.s.barrier()
  ret void

done:
  call void asm sideeffect "", "~{memory}"()
  ret void
}
