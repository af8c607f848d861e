; Accesses are joined only if nothing between them may see or change their bytes, or not return.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --slp-threshold=-100
; CHECK: @may_alias
; CHECK-NOT: x i64>
; CHECK: @distinct
; CHECK: store <2 x i64>
; CHECK: @in_place
; CHECK: store <2 x i64>
; CHECK: @may_exit
; CHECK-NOT: store <2 x i64>
; CHECK: @volatile
; CHECK-NOT: store <2 x i64>

define void @may_alias(ptr %o, ptr %a) {
  %a0 = load i64, ptr %a
  %r0 = add i64 %a0, 7
  store i64 %r0, ptr %o
  %a.1 = getelementptr inbounds i64, ptr %a, i64 1
  %a1 = load i64, ptr %a.1
  %r1 = add i64 %a1, 7
  %o.1 = getelementptr inbounds i64, ptr %o, i64 1
  store i64 %r1, ptr %o.1
  ret void
}

define void @distinct(ptr noalias %o, ptr %a) {
  %a0 = load i64, ptr %a
  %r0 = add i64 %a0, 7
  store i64 %r0, ptr %o
  %a.1 = getelementptr inbounds i64, ptr %a, i64 1
  %a1 = load i64, ptr %a.1
  %r1 = add i64 %a1, 7
  %o.1 = getelementptr inbounds i64, ptr %o, i64 1
  store i64 %r1, ptr %o.1
  ret void
}

define void @in_place(ptr %a) {
  %a0 = load i64, ptr %a
  %r0 = add i64 %a0, 7
  store i64 %r0, ptr %a
  %a.1 = getelementptr inbounds i64, ptr %a, i64 1
  %a1 = load i64, ptr %a.1
  %r1 = add i64 %a1, 7
  store i64 %r1, ptr %a.1
  ret void
}

define void @may_exit(ptr noalias %o, ptr noalias %a) {
  %a0 = load i64, ptr %a
  %r0 = add i64 %a0, 7
  store i64 %r0, ptr %o
  call void @check()
  %a.1 = getelementptr inbounds i64, ptr %a, i64 1
  %a1 = load i64, ptr %a.1
  %r1 = add i64 %a1, 7
  %o.1 = getelementptr inbounds i64, ptr %o, i64 1
  store i64 %r1, ptr %o.1
  call void @check()
  ret void
}

define void @volatile(ptr noalias %o, ptr %a) {
  %a0 = load i64, ptr %a
  %r0 = add i64 %a0, 7
  store volatile i64 %r0, ptr %o
  %a.1 = getelementptr inbounds i64, ptr %a, i64 1
  %a1 = load i64, ptr %a.1
  %r1 = add i64 %a1, 7
  %o.1 = getelementptr inbounds i64, ptr %o, i64 1
  store volatile i64 %r1, ptr %o.1
  ret void
}

declare void @check() memory(none)
