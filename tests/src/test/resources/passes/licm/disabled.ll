; A loop's metadata can forbid moving its code.
; RUN: assay opt %s --passes=licm
; CHECK: loop:
; CHECK: mul

define void @f(ptr %p, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = mul i32 %x, %x
  store i32 %square, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.licm.disable"}}
