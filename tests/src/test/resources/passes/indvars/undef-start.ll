; The closed form reads the start several times, and undef could differ at each.
; RUN: assay opt %s --passes=indvars --replexitval=always
; CHECK: freeze i32 %start

define i32 @sum(i32 %start, i64 noundef %limit) {
entry:
  br label %loop

loop:
  %sum = phi i32 [ 0, %entry ], [ %added, %body ]
  %i = phi i32 [ %start, %entry ], [ %next, %body ]
  %wide = sext i32 %i to i64
  %more = icmp slt i64 %wide, %limit
  br i1 %more, label %body, label %exit

body:
  %added = add i32 %sum, %i
  %next = add nsw i32 %i, 1
  br label %loop

exit:
  ret i32 %sum
}
