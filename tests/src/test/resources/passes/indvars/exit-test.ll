; The counter that is only tested goes, if the pointer's limit fits the budget.
; RUN: assay opt %s --passes=indvars --target=x86-64-v3
; CHECK-NOT: phi i32
; CHECK: icmp ne ptr
; RUN: assay opt %s --passes=indvars --target=x86-64-v3 --scev-cheap-expansion-budget=0
; CHECK: phi i32

define void @f(ptr noundef %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr [ %p, %entry ], [ %at.next, %loop ]
  store i32 0, ptr %at
  %at.next = getelementptr i32, ptr %at, i64 1
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
