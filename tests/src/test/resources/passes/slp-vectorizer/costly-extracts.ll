; A known slow-down: extracts that cost more than the vector saves. The sums all go to a call.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: refused
; CHECK-NOT: <4 x i32> %

define void @f(ptr %o, i32 %x0, i32 %x1, i32 %x2, i32 %x3) {
  %r0 = add i32 %x0, 1
  %r1 = add i32 %x1, 2
  %r2 = add i32 %x2, 3
  %r3 = add i32 %x3, 4
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  call void @use(i32 %r0, i32 %r1, i32 %r2, i32 %r3)
  ret void
}

declare void @use(i32, i32, i32, i32)
