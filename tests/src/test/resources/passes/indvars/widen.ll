; The counter takes the type of its extensions, but not a type that is wider than a register.
; RUN: assay opt %s --passes=indvars --target=x86-64-v3
; CHECK: zext i32 %n to i64
; CHECK: %i.wide = phi i64
; CHECK-NOT: sext
; CHECK-NOT: trunc
; CHECK: icmp ne i64
; RUN: assay opt %s --passes=indvars --target=thumbv8m
; CHECK-NOT: phi i64
; CHECK: sext i32 %i to i64
; RUN: assay opt %s --passes=indvars --target=x86-64-v3 --indvars-widen-indvars=false
; CHECK-NOT: phi i64
; CHECK: sext i32 %i to i64

define void @f(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  %at = getelementptr inbounds i8, ptr %p, i64 %index
  %after = add nsw i32 %i, 2
  %after.index = sext i32 %after to i64
  %from = getelementptr inbounds i8, ptr %p, i64 %after.index
  %v = load i8, ptr %from
  store i8 %v, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
