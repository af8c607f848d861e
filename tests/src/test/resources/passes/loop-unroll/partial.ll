; Groups of iterations share one test, and the original loop runs the rest. A count of 0 here means 256.
; RUN: assay opt %s --passes=loop-unroll --unroll-max-count=2 --remarks
; CHECK: taken: unroll %loop by 2
; CHECK: loop.group:
; CHECK: mul
; CHECK: mul
; CHECK: br i1
; CHECK: loop:
; CHECK: mul
; RUN: assay opt %s --passes=loop-unroll --unroll-partial-threshold=4
; CHECK-NOT: loop.group
; CHECK: ret
; RUN: assay opt %s --passes=loop-unroll-full
; CHECK-NOT: loop.group
; CHECK: ret

define i8 @f(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %hash = phi i8 [ 1, %entry ], [ %mixed, %loop ]
  %scaled = mul i8 %hash, 29
  %mixed = xor i8 %scaled, %i
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %mixed
}
