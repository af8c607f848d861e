; A value that breaks nonnull, range, align or nofpclass is poison, which noundef forbids. The last run is a near miss.
; RUN: assay run %s --entry f --arg null --arg 0 --arg 0.0
; RUN: assay run %s --entry f --arg @odd --arg 0 --arg 0.0
; RUN: assay run %s --entry f --arg @g --arg 10 --arg 0.0
; RUN: assay run %s --entry f --arg @g --arg 0 --arg 0x7FF0000000000000
; RUN: assay run %s --entry f --arg @g --arg 9 --arg 1.0

@g = global i64 0, align 8
@odd = global i8 0, align 1

define void @f(ptr noundef nonnull align 8 %p, i8 noundef range(i8 0, 10) %n, float noundef nofpclass(inf) %x) {
  ret void
}
