; A loop whose work is all in its test needs no guard: the step goes before the test.
; RUN: assay opt %s --passes=loop-rotate
; CHECK: load
; CHECK: add i64 %i, 1
; CHECK: br i1 %more, label %header
; CHECK-NOT: load
;
; What follows the loop then reads the stepped counter, so that the old one need not be kept.
; RUN: assay opt %s --passes=loop-rotate,loop-reduce --target=x86-64-v3
; CHECK: exit:
; CHECK: %iv.next

define i64 @length(ptr noundef %p) {
entry:
  br label %header
header:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %at
  %more = icmp slt i8 %byte, 0
  br i1 %more, label %latch, label %exit
latch:
  %next = add i64 %i, 1
  br label %header
exit:
  ret i64 %i
}
