; One of two equal counters goes, with a bounds check, a remainder and a division's sign.
; RUN: assay opt %s --passes=indvars
; CHECK: phi i32
; CHECK-NOT: phi
; CHECK-NOT: urem
; CHECK: udiv i32
; CHECK: br i1 true

define void @f(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %checked ]
  %twin = phi i32 [ 0, %entry ], [ %twin.next, %checked ]
  %slot = urem i32 %twin, %n
  %third = sdiv i32 %i, 3
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %checked, label %exit
checked:
  %at = getelementptr i32, ptr %p, i32 %slot
  store i32 %third, ptr %at
  %twin.next = add nsw i32 %twin, 1
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
