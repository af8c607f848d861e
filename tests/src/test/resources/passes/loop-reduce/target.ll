; With a scaled index, one counter serves both arrays and runs up to zero.
; RUN: assay opt %s --passes=loop-reduce --target=x86-64-v3 --remarks
; CHECK: taken: run %loop on 0 pointer and 1 integer counters, ending at zero
; CHECK: icmp ne i64 %iv.next, 0
;
; Without one, both pointers advance. A known slow-down is a down-counter beside them; a pointer is tested.
; RUN: assay opt %s --passes=loop-reduce --target=riscv64 --remarks
; CHECK: taken: run %loop on 2 pointer and 0 integer counters
; CHECK: icmp ne ptr

define void @f(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %pb = getelementptr inbounds i32, ptr %b, i64 %i
  %v = load i32, ptr %pb
  %pa = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %v, ptr %pa
  %i.next = add nuw nsw i64 %i, 1
  %c = icmp ne i64 %i.next, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
