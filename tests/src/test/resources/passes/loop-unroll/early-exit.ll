; The copies keep an exit that depends on memory. A loop that forbids unrolling stays.
; RUN: assay opt %s --passes=loop-unroll
; CHECK: @find(
; CHECK: load
; CHECK: br i1
; CHECK: load
; CHECK: br i1
; CHECK-NOT: load
; CHECK: @forbidden(
; CHECK: phi

define i32 @find(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %p, i32 %i
  %v = load i8, ptr %at
  %hit = icmp eq i8 %v, 0
  br i1 %hit, label %found, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %missing
found:
  ret i32 %i
missing:
  ret i32 -1
}

define void @forbidden(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
