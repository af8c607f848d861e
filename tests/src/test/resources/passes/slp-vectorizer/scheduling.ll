; A store to the first loaded address stands between the loads, and moves below the vector load.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: load <4 x i32>
; CHECK: store i32 0, ptr %a
; CHECK: store <4 x i32>

define void @f(ptr noalias %o, ptr %a, ptr %b) {
  %r0 = load i32, ptr %a
  store i32 0, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %r1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %r2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %r3 = load i32, ptr %a.3
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
