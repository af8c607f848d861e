; A lane without the operation takes its identity, a shift counts as a multiply, and negating some
; lanes flips their signs.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @f
; CHECK: mul <4 x i32>
; CHECK: <i32 1, i32 2, i32 3, i32 5>
; CHECK: @signs
; CHECK: xor <4 x i32>
; CHECK: <i32 0, i32 -2147483648, i32 0, i32 -2147483648>

define void @f(ptr noalias %o, ptr %a, ptr %b) {
  %r0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %r1 = shl i32 %a1, 1
  %r2 = mul i32 %a2, 3
  %r3 = mul i32 %a3, 5
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}

define void @signs(ptr noalias %o, ptr %a, ptr %b) {
  %r0 = load float, ptr %a
  %a.1 = getelementptr inbounds float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %a.2 = getelementptr inbounds float, ptr %a, i64 2
  %r2 = load float, ptr %a.2
  %a.3 = getelementptr inbounds float, ptr %a, i64 3
  %a3 = load float, ptr %a.3
  %r1 = fneg float %a1
  %r3 = fneg float %a3
  store float %r0, ptr %o
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %r1, ptr %o.1
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %r2, ptr %o.2
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %r3, ptr %o.3
  ret void
}
