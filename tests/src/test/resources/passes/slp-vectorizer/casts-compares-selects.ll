; Casts, selects and compares are packed, a compare with its operands exchanged too.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: sitofp <4 x i32>
; CHECK: fcmp olt <4 x float>
; CHECK: select <4 x i1>

define void @f(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %b0 = load float, ptr %b
  %b.1 = getelementptr inbounds float, ptr %b, i64 1
  %b1 = load float, ptr %b.1
  %b.2 = getelementptr inbounds float, ptr %b, i64 2
  %b2 = load float, ptr %b.2
  %b.3 = getelementptr inbounds float, ptr %b, i64 3
  %b3 = load float, ptr %b.3
  %x0 = sitofp i32 %a0 to float
  %c0 = fcmp olt float %x0, %b0
  %r0 = select i1 %c0, float %x0, float 1.0
  %x1 = sitofp i32 %a1 to float
  %c1 = fcmp ogt float %b1, %x1
  %r1 = select i1 %c1, float %x1, float 1.0
  %x2 = sitofp i32 %a2 to float
  %c2 = fcmp olt float %x2, %b2
  %r2 = select i1 %c2, float %x2, float 1.0
  %x3 = sitofp i32 %a3 to float
  %c3 = fcmp ogt float %b3, %x3
  %r3 = select i1 %c3, float %x3, float 1.0
  store float %r0, ptr %o
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %r1, ptr %o.1
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %r2, ptr %o.2
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %r3, ptr %o.3
  ret void
}
