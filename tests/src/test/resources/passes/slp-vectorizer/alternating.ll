; Two opcodes are both computed and blended, unless one could trap on the other's lanes.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: fsub <4 x float>
; CHECK: fadd <4 x float>
; CHECK: <i32 0, i32 5, i32 2, i32 7>
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --slp-threshold=-1000
; CHECK: @divides
; CHECK-NOT: sdiv <4 x i32>

define void @f(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load float, ptr %a
  %a.1 = getelementptr inbounds float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %a.2 = getelementptr inbounds float, ptr %a, i64 2
  %a2 = load float, ptr %a.2
  %a.3 = getelementptr inbounds float, ptr %a, i64 3
  %a3 = load float, ptr %a.3
  %b0 = load float, ptr %b
  %b.1 = getelementptr inbounds float, ptr %b, i64 1
  %b1 = load float, ptr %b.1
  %b.2 = getelementptr inbounds float, ptr %b, i64 2
  %b2 = load float, ptr %b.2
  %b.3 = getelementptr inbounds float, ptr %b, i64 3
  %b3 = load float, ptr %b.3
  %r0 = fsub float %a0, %b0
  %r1 = fadd float %a1, %b1
  %r2 = fsub float %a2, %b2
  %r3 = fadd float %a3, %b3
  store float %r0, ptr %o
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %r1, ptr %o.1
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %r2, ptr %o.2
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %r3, ptr %o.3
  ret void
}

define void @divides(ptr noalias %o, ptr %a, ptr %b) {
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
  %r0 = sdiv i32 %a0, %b0
  %r1 = add i32 %a1, %b1
  %r2 = sdiv i32 %a2, %b2
  %r3 = add i32 %a3, %b3
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
