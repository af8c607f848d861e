; A location is kept in a register if the loop is sure to store to it, and nothing else can touch it.
; RUN: assay opt %s --passes=licm
; CHECK: @sure(
; CHECK: %promoted = load i32, ptr %sum
; CHECK: loop:
; CHECK-NOT: store
; CHECK: exit:
; CHECK: store i32 %new, ptr %sum
; CHECK: @conditional(
; CHECK: then:
; CHECK: store i32 %i, ptr %last
; CHECK: latch:

define void @sure(ptr noalias %sum, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %at
  %old = load i32, ptr %sum
  %new = add i32 %old, %v
  store i32 %new, ptr %sum
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @conditional(ptr noalias %last, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i32 %i, %n
  br i1 %hit, label %then, label %latch
then:
  store i32 %i, ptr %last
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
