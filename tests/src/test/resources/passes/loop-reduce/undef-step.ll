; The product reads %stride once, and a counter would read it in each iteration. If it is undef, those may differ.
; RUN: assay opt %s --passes=loop-reduce --target=generic
; CHECK: freeze i32 %stride
; CHECK: loop:
; CHECK-NOT: mul
; CHECK: exit:

declare i1 @more(i32)

define void @f(i32 %stride) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %product = mul i32 %i, %stride
  %next = add i32 %i, 1
  %more = call i1 @more(i32 %product)
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
