; A new invariant needs a register. In a loop that calls, none is free, so the grouping gains nothing.
; RUN: assay opt %s --passes=reassociate --target=x86-64-v3 --remarks --disable-output
; CHECK: in @plain: taken: regroup add i32
; CHECK-NOT: in @calling: taken

declare void @use(i32)

define i32 @plain(ptr %p, i32 %size) {
entry:
  br label %loop
loop:
  %v = load volatile i32, ptr %p
  %sum = add i32 %v, %size
  %r = add i32 %sum, -262
  store volatile i32 %r, ptr %p
  %done = icmp ult i32 %v, %size
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %size
}

define i32 @calling(ptr %p, i32 %size) {
entry:
  br label %loop
loop:
  %v = load volatile i32, ptr %p
  %sum = add i32 %v, %size
  %r = add i32 %sum, -262
  call void @use(i32 %r)
  %done = icmp ult i32 %v, %size
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %size
}
