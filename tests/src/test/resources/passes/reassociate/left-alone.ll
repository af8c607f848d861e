; Conditions and unreachable code are not touched, nor is a tree that nothing would improve.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: %r = and i1 %x, %a
; CHECK: %r = add i32 %x, 2
; CHECK: %r = add nsw i32 %x, %a

define i1 @conditions(i1 %a, i1 %b, i1 %c) {
  %x = and i1 %a, %b
  %r = and i1 %x, %a
  ret i1 %r
}

define i32 @unreachable(i32 %a) {
  ret i32 %a
dead:
  %x = add i32 %r, 1
  %r = add i32 %x, 2
  br label %dead
}

define i32 @tie(i32 %a, i32 %b, i32 %c) {
  %x = add nsw i32 %c, %b
  %r = add nsw i32 %x, %a
  ret i32 %r
}
