; This counter may wrap, so its extension is not a counter.
; RUN: assay opt %s --passes=indvars --target=x86-64-v3
; CHECK-NOT: phi i64
; CHECK: sext i8 %i to i64

define void @f(ptr %p, i8 %start, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %start, %entry ], [ %next, %loop ]
  %index = sext i8 %i to i64
  %at = getelementptr i8, ptr %p, i64 %index
  store i8 0, ptr %at
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
