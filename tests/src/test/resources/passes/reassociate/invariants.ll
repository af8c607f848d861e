; Invariants are grouped, so that they can leave the loop. That saves no size.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: @f
; CHECK: add i32 %a, %b
; CHECK: %r = add i32 %0, %i
; CHECK: @small
; CHECK: %x = add i32 %a, %i

define void @f(ptr %p, i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = add i32 %a, %i
  %r = add i32 %x, %b
  store i32 %r, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @small(ptr %p, i32 %a, i32 %b) minsize {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = add i32 %a, %i
  %r = add i32 %x, %b
  store i32 %r, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
