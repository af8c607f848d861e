; A call's attributes add to its callee's, and never weaken them. The last run is a near miss.
; RUN: assay run %s --entry f --arg @half --arg 5 --arg 0.0
; RUN: assay run %s --entry f --arg @g --arg 10 --arg 0.0
; RUN: assay run %s --entry f --arg @g --arg 4 --arg 0.0
; RUN: assay run %s --entry f --arg @g --arg 5 --arg 0x7FF0000000000000
; RUN: assay run %s --entry f --arg @g --arg 9 --arg 1.0

@g = global i64 0, align 8
@half = global i32 0, align 4

define void @callee(ptr noundef align 8 %p, i8 noundef range(i8 0, 10) %n, float noundef nofpclass(inf) %x) {
  ret void
}

define void @f(ptr %p, i8 %n, float %x) {
  call void @callee(ptr align 2 %p, i8 range(i8 5, 100) %n, float nofpclass(nan) %x)
  ret void
}
