; A widened counter that does not wrap keeps its ordering test, now against the extended bound.
; RUN: assay opt %s --passes=loop-reduce --target=x86-64-v3
; CHECK: %more = icmp sge i64 %iv.next, 0
; CHECK: %low = icmp slt i64 %iv, 5

define i64 @last(ptr %p, i32 noundef %n) {
entry:
  %some = icmp sge i32 %n, 0
  br i1 %some, label %loop, label %exit
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %latch ]
  %index = sext i32 %i to i64
  %at = getelementptr inbounds i32, ptr %p, i64 %index
  %v = load i32, ptr %at
  %found = icmp eq i32 %v, 3
  br i1 %found, label %exit, label %latch
latch:
  %next = add nsw i32 %i, -1
  %more = icmp sge i32 %next, 0
  br i1 %more, label %loop, label %exit
exit:
  %r = phi i64 [ -1, %entry ], [ %index, %loop ], [ -1, %latch ]
  ret i64 %r
}

define void @mirrored(ptr %p, i32 noundef %n) {
entry:
  %some = icmp sgt i32 %n, 0
  br i1 %some, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  store volatile i64 %index, ptr %p
  %low = icmp sgt i32 5, %i
  store volatile i1 %low, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
