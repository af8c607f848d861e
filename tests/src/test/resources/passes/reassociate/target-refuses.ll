; A target can refuse to regroup a type: thumbv8m wide vectors, and the file any i32.
;
; RUN: assay opt %s --passes=reassociate --target=x86-64-v3
; CHECK: splat (i32 3)
; CHECK: %r = add i32 %1, 3
;
; RUN: assay opt %s --passes=reassociate --target=thumbv8m --remarks
; CHECK: the target does not reassociate <16 x i32>
; CHECK-NOT: splat (i32 3)
; CHECK: %r = add i32 %1, 3
;
; RUN: assay opt %s --passes=reassociate --target=thumbv8m --force 1=take
; CHECK: splat (i32 3)
;
; RUN: assay opt %s --passes=reassociate --target=%S/no-words.target
; CHECK: splat (i32 3)
; CHECK: %r = add i32 %x, %y

define <16 x i32> @wide(<16 x i32> %a, <16 x i32> %b) {
  %x = add <16 x i32> %a, splat (i32 1)
  %y = add <16 x i32> %b, splat (i32 2)
  %r = add <16 x i32> %x, %y
  ret <16 x i32> %r
}

define i32 @word(i32 %a, i32 %b) {
  %x = add i32 %a, 1
  %y = add i32 %b, 2
  %r = add i32 %x, %y
  ret i32 %r
}
