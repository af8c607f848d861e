; Two bounds on one counter become one test against the lesser.
; RUN: assay opt %s --passes=indvars --target=x86-64-v3
; CHECK: min.i32
; CHECK: loop:
; CHECK: %exitcond = icmp ne i32
; CHECK-NOT: select
; CHECK: exit:

define void @f(ptr %p, i32 noundef %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i32 %i
  store i8 0, ptr %at
  %next = add nsw i32 %i, 1
  %inside = icmp slt i32 %next, %n
  %short = icmp slt i32 %next, 258
  %more = select i1 %inside, i1 %short, i1 false
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
