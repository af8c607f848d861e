; Each lane adds the same three arrays in another order.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK-NOT: insertelement
; CHECK-NOT: shufflevector
; CHECK: store <4 x i32>

define void @f(ptr noalias %o, ptr %a, ptr %b, ptr %c) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %b0 = load i32, ptr %b
  %b.1 = getelementptr inbounds i32, ptr %b, i64 1
  %b1 = load i32, ptr %b.1
  %b.2 = getelementptr inbounds i32, ptr %b, i64 2
  %b2 = load i32, ptr %b.2
  %b.3 = getelementptr inbounds i32, ptr %b, i64 3
  %b3 = load i32, ptr %b.3
  %c0 = load i32, ptr %c
  %c.1 = getelementptr inbounds i32, ptr %c, i64 1
  %c1 = load i32, ptr %c.1
  %c.2 = getelementptr inbounds i32, ptr %c, i64 2
  %c2 = load i32, ptr %c.2
  %c.3 = getelementptr inbounds i32, ptr %c, i64 3
  %c3 = load i32, ptr %c.3
  %s0 = add nsw i32 %a0, %b0
  %r0 = add nsw i32 %s0, %c0
  %s1 = add nsw i32 %b1, %c1
  %r1 = add nsw i32 %s1, %a1
  %s2 = add nsw i32 %c2, %a2
  %r2 = add nsw i32 %s2, %b2
  %s3 = add nsw i32 %a3, %b3
  %r3 = add nsw i32 %s3, %c3
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
