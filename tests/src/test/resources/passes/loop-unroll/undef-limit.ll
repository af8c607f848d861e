; The count needs both %bit and %limit, which might each see another undef. So it is made from one
; frozen load.
; RUN: assay opt %s --passes=loop-unroll --target=thumbv8m
; CHECK: freeze i8 %byte
; CHECK: loop.group:

define void @f(ptr noundef %p, i8 noundef %start) {
entry:
  %byte = load i8, ptr %p
  %bit = and i8 %byte, 1
  %limit = add i8 %start, %bit
  br label %loop
loop:
  %i = phi i8 [ %start, %entry ], [ %next, %loop ]
  %next = add i8 %i, -1
  %more = icmp ugt i8 %next, %limit
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.enable"}
