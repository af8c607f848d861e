; Grouping the invariants would drop the nsw that lets a loop pass widen this index.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: %r = add nsw i32 %x, %b

define void @f(ptr %p, i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = add nsw i32 %a, %i
  %r = add nsw i32 %x, %b
  %wide = sext i32 %r to i64
  %at = getelementptr i32, ptr %p, i64 %wide
  store i32 0, ptr %at
  store i32 %r, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
