; Regrouping the sum is right only if nsw is dropped: %b + %c may overflow where neither step did.

define i32 @src(i32 %a, i32 %b, i32 %c) {
  %ab = add nsw i32 %a, %b
  %sum = add nsw i32 %ab, %c
  ret i32 %sum
}

define i32 @tgt(i32 %a, i32 %b, i32 %c) {
  %bc = add nsw i32 %b, %c
  %sum = add nsw i32 %a, %bc
  ret i32 %sum
}
