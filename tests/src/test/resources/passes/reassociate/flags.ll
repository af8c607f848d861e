; A new partial sum may overflow where the old ones did not, unless all are unsigned.
;
; RUN: assay opt %s --passes=reassociate
; CHECK: @signed
; CHECK-NOT: nsw
; CHECK: @unsigned
; CHECK: add nuw i32 %a, %b
; CHECK: @one_variable
; CHECK: add nsw i32 %a, 3

define i32 @signed(i32 %a, i32 %b, i32 %c) {
  %x = add nsw i32 %a, 1
  %y = add nsw i32 %b, 2
  %r = add nsw i32 %x, %y
  ret i32 %r
}

define i32 @unsigned(i32 %a, i32 %b, i32 %c) {
  %x = add nuw i32 %a, 1
  %y = add nuw i32 %b, 2
  %r = add nuw i32 %x, %y
  ret i32 %r
}

define i32 @one_variable(i32 %a, i32 %b, i32 %c) {
  %x = add nsw i32 %a, 1
  %r = add nsw i32 %x, 2
  ret i32 %r
}
