; Bits are joined before they are extended.
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @llvm.vector.reduce.and.v4i1
; CHECK: zext i1

define i32 @all_equal(<4 x i32> %a, <4 x i32> %b) {
  %a0 = extractelement <4 x i32> %a, i32 0
  %b0 = extractelement <4 x i32> %b, i32 0
  %c0 = icmp eq i32 %a0, %b0
  %z0 = zext i1 %c0 to i32
  %a1 = extractelement <4 x i32> %a, i32 1
  %b1 = extractelement <4 x i32> %b, i32 1
  %c1 = icmp eq i32 %a1, %b1
  %z1 = zext i1 %c1 to i32
  %a2 = extractelement <4 x i32> %a, i32 2
  %b2 = extractelement <4 x i32> %b, i32 2
  %c2 = icmp eq i32 %a2, %b2
  %z2 = zext i1 %c2 to i32
  %a3 = extractelement <4 x i32> %a, i32 3
  %b3 = extractelement <4 x i32> %b, i32 3
  %c3 = icmp eq i32 %a3, %b3
  %z3 = zext i1 %c3 to i32
  %r1 = and i32 %z0, %z1
  %r2 = and i32 %r1, %z2
  %r3 = and i32 %r2, %z3
  ret i32 %r3
}
