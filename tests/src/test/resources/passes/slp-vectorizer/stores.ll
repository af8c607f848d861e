; Neighbouring stores seed a tree, as wide as the target and the options allow.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: load <8 x i32>
; CHECK: add nsw <8 x i32>
; CHECK: store <8 x i32>
; CHECK-NOT: store
;
; RUN: assay opt %s --passes=slp-vectorizer --target=aarch64
; CHECK: store <4 x i32>
; CHECK: store <4 x i32>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --slp-max-vf=2
; CHECK: store <2 x i32>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --slp-max-reg-size=128
; CHECK: store <4 x i32>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=riscv64
; CHECK-NOT: x i32>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=thumbv8m
; CHECK-NOT: x i32>

define void @f(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %a.4 = getelementptr inbounds i32, ptr %a, i64 4
  %a4 = load i32, ptr %a.4
  %a.5 = getelementptr inbounds i32, ptr %a, i64 5
  %a5 = load i32, ptr %a.5
  %a.6 = getelementptr inbounds i32, ptr %a, i64 6
  %a6 = load i32, ptr %a.6
  %a.7 = getelementptr inbounds i32, ptr %a, i64 7
  %a7 = load i32, ptr %a.7
  %b0 = load i32, ptr %b
  %b.1 = getelementptr inbounds i32, ptr %b, i64 1
  %b1 = load i32, ptr %b.1
  %b.2 = getelementptr inbounds i32, ptr %b, i64 2
  %b2 = load i32, ptr %b.2
  %b.3 = getelementptr inbounds i32, ptr %b, i64 3
  %b3 = load i32, ptr %b.3
  %b.4 = getelementptr inbounds i32, ptr %b, i64 4
  %b4 = load i32, ptr %b.4
  %b.5 = getelementptr inbounds i32, ptr %b, i64 5
  %b5 = load i32, ptr %b.5
  %b.6 = getelementptr inbounds i32, ptr %b, i64 6
  %b6 = load i32, ptr %b.6
  %b.7 = getelementptr inbounds i32, ptr %b, i64 7
  %b7 = load i32, ptr %b.7
  %r0 = add nsw i32 %a0, %b0
  %r1 = add nsw i32 %a1, %b1
  %r2 = add nsw i32 %a2, %b2
  %r3 = add nsw i32 %a3, %b3
  %r4 = add nsw i32 %a4, %b4
  %r5 = add nsw i32 %a5, %b5
  %r6 = add nsw i32 %a6, %b6
  %r7 = add nsw i32 %a7, %b7
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  %o.4 = getelementptr inbounds i32, ptr %o, i64 4
  store i32 %r4, ptr %o.4
  %o.5 = getelementptr inbounds i32, ptr %o, i64 5
  store i32 %r5, ptr %o.5
  %o.6 = getelementptr inbounds i32, ptr %o, i64 6
  store i32 %r6, ptr %o.6
  %o.7 = getelementptr inbounds i32, ptr %o, i64 7
  store i32 %r7, ptr %o.7
  ret void
}
