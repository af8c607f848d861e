; A source of two registers is cut to the half that is needed before it is shuffled.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: <16 x i32> poison, <4 x i32> <i32 12, i32 13, i32 14, i32 15>
; CHECK: <i32 3, i32 2, i32 1, i32 0>
; CHECK: store <4 x i32>

define void @f(ptr %o, <16 x i32> %v) {
  %r0 = extractelement <16 x i32> %v, i32 15
  %r1 = extractelement <16 x i32> %v, i32 14
  %r2 = extractelement <16 x i32> %v, i32 13
  %r3 = extractelement <16 x i32> %v, i32 12
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
