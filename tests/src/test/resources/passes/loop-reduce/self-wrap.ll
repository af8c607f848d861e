; The loop may leave early, so %n may be huge, and a pointer would come to its limit too soon.
; RUN: assay opt %s --passes=loop-reduce --target=riscv64
; CHECK-NOT: icmp ne ptr
; CHECK: ret

define i1 @f(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr inbounds i64, ptr %p, i64 %i
  %v = load i64, ptr %at
  %zero = icmp eq i64 %v, 0
  br i1 %zero, label %exit, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i1 %zero
}
