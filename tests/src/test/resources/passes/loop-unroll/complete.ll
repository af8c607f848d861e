; Three stores fit the default size, but not a size of 2.
; RUN: assay opt %s --passes=loop-unroll
; CHECK-NOT: phi
; CHECK: store i32 0
; CHECK: store i32 1
; CHECK: store i32 2
; CHECK-NOT: br i1
; RUN: assay opt %s --passes=loop-unroll --unroll-threshold=2 --remarks
; CHECK: refused: unroll %loop completely, 3 times
; CHECK: phi

define void @f(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
