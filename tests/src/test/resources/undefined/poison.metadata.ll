; A load that breaks !range gives poison, which !noundef forbids. The last run is a near miss.
; RUN: assay run %s --entry f --arg 2
; RUN: assay run %s --entry f --arg 1

define i8 @f(i8 %v) {
  %x = alloca i8
  store i8 %v, ptr %x
  %r = load i8, ptr %x, !range !0, !noundef !1
  ret i8 %r
}

!0 = !{i8 0, i8 2}
!1 = !{}
