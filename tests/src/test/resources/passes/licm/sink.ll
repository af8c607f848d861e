; What only later code uses is computed once, after the loop.
; RUN: assay opt %s --passes=licm
; CHECK-NOT: mul
; CHECK: exit:
; CHECK: %square = mul i32 %i, %i

define i32 @f(i8 %n) {
entry:
  %limit = zext i8 %n to i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = mul i32 %i, %i
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %limit
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %square
}
