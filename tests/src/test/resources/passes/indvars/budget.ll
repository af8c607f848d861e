; After the loop %s.next is %a + %n * %b: one multiply and one add.
; RUN: assay opt %s --passes=indvars --target=x86-64-v3
; CHECK: = mul
; RUN: assay opt %s --passes=indvars --target=x86-64-v3 --scev-cheap-expansion-budget=2
; CHECK: = mul
; RUN: assay opt %s --passes=indvars --target=x86-64-v3 --scev-cheap-expansion-budget=1 --remarks
; CHECK: refused: replace the exit value of %s.next
; CHECK-NOT: = mul
; RUN: assay opt %s --passes=indvars --target=x86-64-v3 --replexitval=never
; CHECK-NOT: = mul
; CHECK: ret

define i32 @f(ptr %p, i32 %n, i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %s = phi i32 [ %a, %entry ], [ %s.next, %loop ]
  store volatile i32 0, ptr %p
  %s.next = add i32 %s, %b
  %i.next = add nuw i32 %i, 1
  %c = icmp ne i32 %i.next, %n
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %s.next
}
