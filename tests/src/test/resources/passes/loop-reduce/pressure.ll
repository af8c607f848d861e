; A known slow-down: adding counters until they spill. Each product is cheaper as a counter with a step of
; its own, but that takes two registers for one. With 15 registers only some products get one.
; RUN: assay opt %s --passes=loop-reduce --target=riscv64 --remarks
; CHECK: taken: run %loop on 0 pointer and 11 integer counters
; RUN: assay opt %s --passes=loop-reduce --target=x86-64-v3 --remarks
; CHECK: run %loop on 0 pointer and 2 integer counters

define void @f(ptr noundef %p, i64 noundef %n, i64 noundef %s0, i64 noundef %s1, i64 noundef %s2, i64 noundef %s3, i64 noundef %s4, i64 noundef %s5, i64 noundef %s6, i64 noundef %s7, i64 noundef %s8, i64 noundef %s9) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %m0 = mul i64 %i, %s0
  store volatile i64 %m0, ptr %p
  %m1 = mul i64 %i, %s1
  store volatile i64 %m1, ptr %p
  %m2 = mul i64 %i, %s2
  store volatile i64 %m2, ptr %p
  %m3 = mul i64 %i, %s3
  store volatile i64 %m3, ptr %p
  %m4 = mul i64 %i, %s4
  store volatile i64 %m4, ptr %p
  %m5 = mul i64 %i, %s5
  store volatile i64 %m5, ptr %p
  %m6 = mul i64 %i, %s6
  store volatile i64 %m6, ptr %p
  %m7 = mul i64 %i, %s7
  store volatile i64 %m7, ptr %p
  %m8 = mul i64 %i, %s8
  store volatile i64 %m8, ptr %p
  %m9 = mul i64 %i, %s9
  store volatile i64 %m9, ptr %p
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
