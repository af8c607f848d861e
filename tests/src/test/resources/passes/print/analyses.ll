; Each analysis can be printed.
; RUN: assay opt %s --disable-output --passes='print<domtree>,print<loops>,print<scalar-evolution>,print<block-freq>,print<aliasing>,print<known-bits>'
; RUN: assay opt %s --disable-output --passes='print<cost-model>' --target=generic
; CHECK: code-size 1
; CHECK: for %next = add

define void @f(ptr %p, i8 %n) {
entry:
  %count = zext i8 %n to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i16, ptr %p, i64 %i
  %after = getelementptr i16, ptr %at, i64 1
  %v = load i16, ptr %after
  store i16 %v, ptr %at
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %i, %count
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
