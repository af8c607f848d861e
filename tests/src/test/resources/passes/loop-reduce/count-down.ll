; A counter that nothing else reads runs down to zero, which frees the limit's register and the compare.
; RUN: assay opt %s --passes=loop-reduce --target=x86-64-v3
; CHECK: phi i32 [ %n, %entry ]
; CHECK: add i32 %iv, -1
; CHECK: icmp ne i32 %iv.next, 0

define void @f(ptr %p, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %p
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
