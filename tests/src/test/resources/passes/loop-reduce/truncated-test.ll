; A branch that compares whole registers would have to extend the low bits of a widened counter in
; each iteration, so the bound is widened too.
; RUN: assay opt %s --passes=loop-reduce --target=riscv64
; CHECK: icmp ne i64 %iv.next

define i64 @find(ptr %p, i32 noundef %n, i32 %wanted) {
entry:
  %some = icmp sgt i32 %n, 0
  br i1 %some, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %index = sext i32 %i to i64
  %at = getelementptr inbounds i32, ptr %p, i64 %index
  %v = load i32, ptr %at
  %found = icmp eq i32 %v, %wanted
  br i1 %found, label %exit, label %latch
latch:
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = phi i64 [ -1, %entry ], [ %index, %loop ], [ -1, %latch ]
  ret i64 %r
}
