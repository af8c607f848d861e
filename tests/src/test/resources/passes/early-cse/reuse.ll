; Equal computations and loads are reused, with only the flags that both have.
; RUN: assay opt %s --passes=early-cse

declare void @unknown()

define i32 @commuted(i32 %a, i32 %b) {
  %x = add nsw i32 %a, %b
  %y = add i32 %b, %a
  %r = mul i32 %x, %y
  ret i32 %r
}

define i32 @past_other_stores(ptr %p, ptr noalias %q, i32 %a) {
  store i32 %a, ptr %p
  store i32 0, ptr %q
  %next = getelementptr i32, ptr %p, i64 1
  store i32 0, ptr %next
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @not_past_call(ptr %p) {
  %a = load i32, ptr %p
  call void @unknown()
  %b = load i32, ptr %p
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @not_round_loop(ptr %p) {
entry:
  store i32 0, ptr %p
  br label %loop
loop:
  %v = load i32, ptr %p
  %next = add i32 %v, 1
  store i32 %next, ptr %p
  %again = icmp ult i32 %next, 5
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %v
}

define void @needless_stores(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  %v = load i32, ptr %q
  store i32 %v, ptr %q
  ret void
}

define i32 @known_from_branch(i32 %a) {
entry:
  %three = icmp eq i32 %a, 3
  br i1 %three, label %then, label %else
then:
  %square = mul i32 %a, %a
  ret i32 %square
else:
  ret i32 0
}
