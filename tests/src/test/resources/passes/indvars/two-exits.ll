; The counter has to run for the early exit, so a closed form for the other exit saves nothing.
; RUN: assay opt %s --passes=indvars --target=x86-64-v3 --remarks --disable-output
; CHECK: refused: replace the exit value of %more by its closed form: the loop computes the value anyway

define i32 @length(ptr %p, i64 noundef %n, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %count = phi i32 [ %start, %entry ], [ %more, %latch ]
  %more = add i32 %count, 3
  %at = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %at
  %found = icmp eq i8 %v, 0
  br i1 %found, label %exit, label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = phi i32 [ %more, %loop ], [ %more, %latch ]
  ret i32 %r
}
