; A 32-bit ARM load of a float has no index, but can step its pointer by its own size.
; RUN: assay opt %s --passes=loop-reduce --target=thumbv8m --remarks
; CHECK: taken: run %loop on 1 pointer and 1 integer counters, ending at zero
; CHECK: load float, ptr %iv

target datalayout = "e-p:32:32"

define float @f(ptr noundef %p, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %added, %loop ]
  %at = getelementptr float, ptr %p, i32 %i
  %item = load float, ptr %at
  %added = fadd float %sum, %item
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %added
}
