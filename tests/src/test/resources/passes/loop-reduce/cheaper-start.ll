; Counting down from n - 1 takes one instruction to set up. Counting up from 1 - n takes two.
; RUN: assay opt %s --passes=loop-reduce --target=x86-64-v3
; CHECK: add i32 %n, -1
; CHECK: %iv.next = add i32 %iv, -1

define void @f(ptr %p, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %p
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
