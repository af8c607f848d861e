; The accesses step the pointers, which start at the arrays, and a subtraction sets the flags.
; RUN: assay opt %s --passes=loop-reduce --target=thumbv8m --mtriple=thumbv8m.main --remarks
; CHECK: taken: run %loop on 2 pointer and 1 integer counters, ending at zero
; CHECK-NOT: -4

target datalayout = "e-m:e-p:32:32-i64:64-n32-S64"

define void @f(ptr %a, ptr %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %pb = getelementptr inbounds i32, ptr %b, i32 %i
  %v = load i32, ptr %pb
  %pa = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 %v, ptr %pa
  %i.next = add nuw nsw i32 %i, 1
  %c = icmp ne i32 %i.next, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
