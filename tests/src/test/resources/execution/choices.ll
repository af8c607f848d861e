; The seed decides freeze, and vscale the length of scalable vectors.
; RUN: assay run %s --entry frozen
; RUN: assay run %s --entry frozen --seed 1
; RUN: assay run %s --entry lanes --vscale 4
; RUN: assay run %s --entry same --arg poison
; RUN: assay run %s --entry same
; RUN: assay run %s --entry sane

define i64 @frozen() {
  %x = freeze i64 poison
  ret i64 %x
}

define i32 @lanes() {
  %n = call i32 @llvm.vector.reduce.add.nxv2i32(<vscale x 2 x i32> splat (i32 1))
  ret i32 %n
}

define <2 x i8> @same(<2 x i8> %v) {
  ret <2 x i8> %v
}
