; Left narrow, a counter gets the flag that its exit test proves. With it, loop-reduce can widen the
; counter even in an unrolled loop, which has lost that test.
; RUN: assay opt %s --passes=indvars<no-widen> --target=x86-64-v3
; CHECK: %next = add nuw i32 %i, 1
; RUN: assay opt %s --passes=indvars<no-widen>,loop-unroll,loop-reduce --target=x86-64-v3
; CHECK: loop.group:
; CHECK-NOT: zext
; CHECK: loop.done:

define void @fill(ptr %p, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = zext i32 %i to i64
  %at = getelementptr i32, ptr %p, i64 %index
  store i32 7, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
