; The row goes by a scaled index. The column gets a pointer, which steps without a multiply.
; RUN: assay opt %s --passes=loop-reduce --target=x86-64-v3 --remarks
; CHECK: taken: run %loop on 1 pointer and 1 integer counters, ending at zero
; CHECK: loop:
; CHECK-NOT: mul
; CHECK: exit:

define i32 @f(ptr noundef %row, ptr noundef %column, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %a.at = getelementptr inbounds i32, ptr %row, i64 %i
  %a = load i32, ptr %a.at
  %down = mul i64 %i, %n
  %b.at = getelementptr inbounds i32, ptr %column, i64 %down
  %b = load i32, ptr %b.at
  %both = xor i32 %a, %b
  %sum.next = add i32 %sum, %both
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %sum.next
}
