; Reusing %a would save an instruction, but %b would lose the nsw that lets the loop passes widen it.
; RUN: assay opt %s --passes=reassociate --target=x86-64-v3
; CHECK: %b = mul nsw i32 %j, 16

define void @f(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 8, %entry ], [ %next, %loop ]
  %a = mul nsw i32 %i, 16
  %j = sub nsw i32 %i, 8
  %b = mul nsw i32 %j, 16
  %wide = sext i32 %b to i64
  %at = getelementptr i8, ptr %p, i64 %wide
  store i32 %a, ptr %at
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
