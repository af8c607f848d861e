; Three accesses a constant apart share one pointer, which the exit test uses too.
; RUN: assay opt %s --passes=loop-reduce --target=riscv64 --remarks
; CHECK: taken: run %loop on 1 pointer and 0 integer counters

define void @f(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %far = add i64 %i, 2
  %at = getelementptr i32, ptr %p, i64 %i
  %at.1 = getelementptr i32, ptr %p, i64 %next
  %at.2 = getelementptr i32, ptr %p, i64 %far
  %a = load i32, ptr %at.1
  %b = load i32, ptr %at.2
  %sum = add i32 %a, %b
  store i32 %sum, ptr %at
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
