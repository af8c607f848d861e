; The index is stored, so it stays. A known slow-down is to add a down-counter beside it.
; RUN: assay opt %s --passes=loop-reduce --target=x86-64-v3 --remarks
; CHECK: refused: run %loop
; CHECK-NOT: %iv
; CHECK: ret

define void @f(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr %p, i64 %i
  store i64 %i, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
