; The test moves to the bottom, behind a guard, and the loop's metadata moves with it.
; RUN: assay opt %s --passes=loop-rotate
; CHECK: icmp slt i32 0, %n
; CHECK: store i32
; CHECK: icmp slt i32 %next, %n
; CHECK: !llvm.loop
;
; A header over the limit is not copied.
; RUN: assay opt %s --passes=loop-rotate --rotation-max-header-size=0 --remarks
; CHECK: refused: rotate %header
; CHECK-NOT: icmp slt i32 0, %n

define void @f(ptr %p, i32 %n) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %at = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %at
  %next = add nsw i32 %i, 1
  br label %header, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
