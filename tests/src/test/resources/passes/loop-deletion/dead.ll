; A loop without a result goes if it is sure to end. One that never goes round loses its back edge.
; RUN: assay opt %s --passes=loop-deletion
; CHECK: @counted(
; CHECK-NOT: phi
; CHECK: @perhaps_endless(
; CHECK: phi
; CHECK: @promised(
; CHECK-NOT: phi
; CHECK: @once(
; CHECK-NOT: phi
; CHECK: store i8 0

define void @counted(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @perhaps_endless(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @promised(i8 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @once(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store i8 %i, ptr %p
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 1
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
