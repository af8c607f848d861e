; The load steps its pointer where it is, above the early exit.
; RUN: assay opt %s --passes=loop-reduce --target=thumbv8m
; CHECK: load i8, ptr %iv
; CHECK: getelementptr i8, ptr %iv
; CHECK: br i1 %hit

target datalayout = "e-p:32:32"

define i1 @f(ptr noundef %p, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %p, i32 %i
  %byte = load i8, ptr %at
  %hit = icmp slt i8 %byte, 0
  br i1 %hit, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i1 %hit
}
