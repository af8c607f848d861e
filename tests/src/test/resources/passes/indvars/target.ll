; The closed form needs a 64-bit multiply and add, which take more operations in 32-bit registers.
; RUN: assay opt %s --passes=indvars --target=aarch64 --scev-cheap-expansion-budget=3
; CHECK: = mul
; RUN: assay opt %s --passes=indvars --target=thumbv8m --scev-cheap-expansion-budget=3
; CHECK-NOT: = mul
; CHECK: ret
; RUN: assay opt %s --passes=indvars --target=thumbv8m --scev-cheap-expansion-budget=8
; CHECK: = mul

define i64 @f(ptr %p, i64 %n, i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %s = phi i64 [ %a, %entry ], [ %s.next, %loop ]
  store volatile i64 0, ptr %p
  %s.next = add i64 %s, %b
  %i.next = add nuw i64 %i, 1
  %c = icmp ne i64 %i.next, %n
  br i1 %c, label %loop, label %exit
exit:
  ret i64 %s.next
}
