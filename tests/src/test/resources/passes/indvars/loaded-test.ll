; A loaded byte is tested as a byte, unless the limit is out of its range.
; RUN: assay opt %s --passes=indvars
; CHECK: icmp ult i8 %byte, -16
; CHECK: icmp slt i32 %wide.other, 300

define ptr @f(ptr %p) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %next, %latch ]
  %byte = load i8, ptr %at
  %wide = zext i8 %byte to i32
  %low = icmp slt i32 %wide, 240
  br i1 %low, label %latch, label %exit
latch:
  %next = getelementptr i8, ptr %at, i64 1
  %other = load i8, ptr %next
  %wide.other = zext i8 %other to i32
  %more = icmp slt i32 %wide.other, 300
  br i1 %more, label %loop, label %exit
exit:
  ret ptr %at
}
