; Both arrays are read backwards, so the tree is computed backwards and turned once.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK-NOT: shufflevector
; CHECK: sub <4 x i32>
; CHECK: shufflevector
; CHECK-NOT: shufflevector

define void @f(ptr noalias %o, ptr %a, ptr %b) {
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a0 = load i32, ptr %a.3
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a1 = load i32, ptr %a.2
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a2 = load i32, ptr %a.1
  %a3 = load i32, ptr %a
  %b.3 = getelementptr inbounds i32, ptr %b, i64 3
  %b0 = load i32, ptr %b.3
  %b.2 = getelementptr inbounds i32, ptr %b, i64 2
  %b1 = load i32, ptr %b.2
  %b.1 = getelementptr inbounds i32, ptr %b, i64 1
  %b2 = load i32, ptr %b.1
  %b3 = load i32, ptr %b
  %r0 = sub i32 %a0, %b0
  %r1 = sub i32 %a1, %b1
  %r2 = sub i32 %a2, %b2
  %r3 = sub i32 %a3, %b3
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
