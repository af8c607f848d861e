; An extract and its zero extension are one instruction, so the extension saves nothing more.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3 --remarks
; CHECK: 4 (extract and extend)
; CHECK: zext <4 x i16> %v to <4 x i32>

define void @f(ptr %o, <4 x i16> %v) {
  %v0 = extractelement <4 x i16> %v, i32 0
  %r0 = zext i16 %v0 to i32
  %v1 = extractelement <4 x i16> %v, i32 1
  %r1 = zext i16 %v1 to i32
  %v2 = extractelement <4 x i16> %v, i32 2
  %r2 = zext i16 %v2 to i32
  %v3 = extractelement <4 x i16> %v, i32 3
  %r3 = zext i16 %v3 to i32
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
