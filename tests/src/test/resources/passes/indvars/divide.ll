; The trip count needs a division by 3, and the store keeps the loop alive.
; RUN: assay opt %s --passes=indvars --target=x86-64-v3
; CHECK-NOT: = udiv
; CHECK: ret
; RUN: assay opt %s --passes=indvars --target=x86-64-v3 --replexitval=always
; CHECK: = udiv

define i32 @f(ptr %p, i32 %n, i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %i.next, %loop ]
  %s = phi i32 [ %a, %entry ], [ %s.next, %loop ]
  store volatile i32 0, ptr %p
  %s.next = add i32 %s, %b
  %i.next = add nsw i32 %i, -3
  %c = icmp sgt i32 %i, 2
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %s.next
}
