; A value that leaves by two exits gets a phi in each, and one where they meet.
; RUN: assay opt %s --passes=lcssa
; CHECK: early:
; CHECK: phi i32 [ %i, %loop ]
; CHECK: late:
; CHECK: phi i32 [ %i, %latch ]
; CHECK: join:
; CHECK: = phi i32

define i32 @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i32 %i, %n
  br i1 %hit, label %early, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %late
early:
  br label %join
late:
  br label %join
join:
  ret i32 %i
}
