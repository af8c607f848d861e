; A count is honoured whatever the thresholds say. It need not be a power of two, and a loop that is
; not counted keeps a test in each copy.
; RUN: assay opt %s --passes=loop-unroll --unroll-threshold=0 --unroll-max-count=1 --remarks
; CHECK: taken: unroll %counted by 3 on request
; CHECK: taken: unroll %search by 2 on request
; CHECK: taken: unroll %whole completely, 3 times
; CHECK: taken: unroll %no.rest by 2 on request
; CHECK: @counted(
; CHECK: udiv i8
; CHECK: counted.group:
; CHECK: mul
; CHECK: mul
; CHECK: mul
; CHECK: urem i8
; CHECK: @search(
; CHECK: load
; CHECK: br i1
; CHECK: load
; CHECK: br i1
; CHECK-NOT: load
; CHECK: @whole(
; CHECK-NOT: br i1
; CHECK: @no.rest(
; CHECK: br i1
; CHECK: br i1
; CHECK-NOT: br i1
; CHECK: @once(
; CHECK-NOT: llvm.loop.unroll.count", i32 3
;
; A count of 1 forbids unrolling, as does a ban on all that is not asked for.
; RUN: assay opt %s --passes=loop-unroll --remarks --disable-output
; CHECK-NOT: %once
; CHECK-NOT: %unforced
; CHECK: taken: unroll %enabled by
; CHECK-NOT: %once
; CHECK-NOT: %unforced

define i8 @counted(i8 %n) {
entry:
  br label %counted
counted:
  %i = phi i8 [ 0, %entry ], [ %next, %counted ]
  %hash = phi i8 [ 1, %entry ], [ %mixed, %counted ]
  %scaled = mul i8 %hash, 29
  %mixed = xor i8 %scaled, %i
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %counted, label %exit, !llvm.loop !0
exit:
  ret i8 %mixed
}

define ptr @search(ptr %p) {
entry:
  br label %search
search:
  %at = phi ptr [ %p, %entry ], [ %next, %search ]
  %next = getelementptr i8, ptr %at, i64 1
  %byte = load i8, ptr %at
  %more = icmp slt i8 %byte, 0
  br i1 %more, label %search, label %exit, !llvm.loop !1
exit:
  ret ptr %at
}

define i32 @whole(i32 %x) {
entry:
  br label %whole
whole:
  %i = phi i32 [ 0, %entry ], [ %next, %whole ]
  %power = phi i32 [ %x, %entry ], [ %square, %whole ]
  %square = mul i32 %power, %power
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %whole, label %exit, !llvm.loop !2
exit:
  ret i32 %square
}

define i8 @no.rest(i8 %n, i8 %x) {
entry:
  br label %no.rest
no.rest:
  %left = phi i8 [ %n, %entry ], [ %next, %no.rest ]
  %power = phi i8 [ %x, %entry ], [ %cubed, %no.rest ]
  %cubed = mul i8 %power, 3
  %next = add i8 %left, -1
  %more = icmp ne i8 %next, 0
  br i1 %more, label %no.rest, label %exit, !llvm.loop !3
exit:
  ret i8 %cubed
}

define void @once(ptr %p) {
entry:
  br label %once
once:
  %i = phi i32 [ 0, %entry ], [ %next, %once ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %once, label %exit, !llvm.loop !4
exit:
  ret void
}

define void @unforced(ptr %p) {
entry:
  br label %unforced
unforced:
  %i = phi i32 [ 0, %entry ], [ %next, %unforced ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %unforced, label %exit, !llvm.loop !5
exit:
  ret void
}

define void @enabled(ptr %p, i8 %n) optsize {
entry:
  br label %enabled
enabled:
  %i = phi i8 [ 0, %entry ], [ %next, %enabled ]
  store i8 %i, ptr %p
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %enabled, label %exit, !llvm.loop !6
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 3}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 2}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.count", i32 4}}
!3 = distinct !{!3, !{!"llvm.loop.unroll.count", i32 2}, !{!"llvm.loop.unroll.runtime.disable"}}
!4 = distinct !{!4, !{!"llvm.loop.unroll.count", i32 1}}
!5 = distinct !{!5, !{!"llvm.loop.disable_nonforced"}}
!6 = distinct !{!6, !{!"llvm.loop.unroll.enable"}}
