; A scalar in two lanes is computed once, and spread by a shuffle.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: fdiv <2 x double>
; CHECK: <i32 0, i32 0, i32 1, i32 1>
; CHECK: store <4 x double>

define void @f(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load double, ptr %a
  %a.1 = getelementptr inbounds double, ptr %a, i64 1
  %a1 = load double, ptr %a.1
  %b0 = load double, ptr %b
  %b.1 = getelementptr inbounds double, ptr %b, i64 1
  %b1 = load double, ptr %b.1
  %r0 = fdiv double %a0, %b0
  %r1 = fdiv double %a1, %b1
  store double %r0, ptr %o
  %o.1 = getelementptr inbounds double, ptr %o, i64 1
  store double %r0, ptr %o.1
  %o.2 = getelementptr inbounds double, ptr %o, i64 2
  store double %r1, ptr %o.2
  %o.3 = getelementptr inbounds double, ptr %o, i64 3
  store double %r1, ptr %o.3
  ret void
}
