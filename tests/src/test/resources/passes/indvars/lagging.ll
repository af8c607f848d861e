; Rotation leaves a phi for what the test computed. It is a counter like any other, and so its
; extension goes.
; RUN: assay opt %s --passes=indvars --target=x86-64-v3
; CHECK: loop:
; CHECK-NOT: sext
; CHECK: exit:

define void @f(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %last = phi i32 [ 3, %entry ], [ %ahead, %loop ]
  %first.wide = sext i32 %i to i64
  %first = getelementptr i8, ptr %p, i64 %first.wide
  %last.wide = sext i32 %last to i64
  %from = getelementptr i8, ptr %p, i64 %last.wide
  %byte = load i8, ptr %from
  store i8 %byte, ptr %first
  %next = add nsw i32 %i, 4
  %ahead = add nsw i32 %next, 3
  %more = icmp slt i32 %ahead, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
