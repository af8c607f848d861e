; Targets multiply extended words, and sum extended bytes, without the work of the wide type.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: mul <4 x i64>
; CHECK: zext <32 x i8>
; CHECK: @llvm.vector.reduce.add.v32i32

define void @products(ptr noalias %o, ptr %a, ptr %b) {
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
  %x0 = sext i32 %a0 to i64
  %y0 = sext i32 %b0 to i64
  %r0 = mul i64 %x0, %y0
  %x1 = sext i32 %a1 to i64
  %y1 = sext i32 %b1 to i64
  %r1 = mul i64 %x1, %y1
  %x2 = sext i32 %a2 to i64
  %y2 = sext i32 %b2 to i64
  %r2 = mul i64 %x2, %y2
  %x3 = sext i32 %a3 to i64
  %y3 = sext i32 %b3 to i64
  %r3 = mul i64 %x3, %y3
  store i64 %r0, ptr %o
  %o.1 = getelementptr inbounds i64, ptr %o, i64 1
  store i64 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i64, ptr %o, i64 2
  store i64 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i64, ptr %o, i64 3
  store i64 %r3, ptr %o.3
  ret void
}

define i32 @bytes(ptr %a) {
  %a0 = load i8, ptr %a
  %a.1 = getelementptr inbounds i8, ptr %a, i64 1
  %a1 = load i8, ptr %a.1
  %a.2 = getelementptr inbounds i8, ptr %a, i64 2
  %a2 = load i8, ptr %a.2
  %a.3 = getelementptr inbounds i8, ptr %a, i64 3
  %a3 = load i8, ptr %a.3
  %a.4 = getelementptr inbounds i8, ptr %a, i64 4
  %a4 = load i8, ptr %a.4
  %a.5 = getelementptr inbounds i8, ptr %a, i64 5
  %a5 = load i8, ptr %a.5
  %a.6 = getelementptr inbounds i8, ptr %a, i64 6
  %a6 = load i8, ptr %a.6
  %a.7 = getelementptr inbounds i8, ptr %a, i64 7
  %a7 = load i8, ptr %a.7
  %a.8 = getelementptr inbounds i8, ptr %a, i64 8
  %a8 = load i8, ptr %a.8
  %a.9 = getelementptr inbounds i8, ptr %a, i64 9
  %a9 = load i8, ptr %a.9
  %a.10 = getelementptr inbounds i8, ptr %a, i64 10
  %a10 = load i8, ptr %a.10
  %a.11 = getelementptr inbounds i8, ptr %a, i64 11
  %a11 = load i8, ptr %a.11
  %a.12 = getelementptr inbounds i8, ptr %a, i64 12
  %a12 = load i8, ptr %a.12
  %a.13 = getelementptr inbounds i8, ptr %a, i64 13
  %a13 = load i8, ptr %a.13
  %a.14 = getelementptr inbounds i8, ptr %a, i64 14
  %a14 = load i8, ptr %a.14
  %a.15 = getelementptr inbounds i8, ptr %a, i64 15
  %a15 = load i8, ptr %a.15
  %a.16 = getelementptr inbounds i8, ptr %a, i64 16
  %a16 = load i8, ptr %a.16
  %a.17 = getelementptr inbounds i8, ptr %a, i64 17
  %a17 = load i8, ptr %a.17
  %a.18 = getelementptr inbounds i8, ptr %a, i64 18
  %a18 = load i8, ptr %a.18
  %a.19 = getelementptr inbounds i8, ptr %a, i64 19
  %a19 = load i8, ptr %a.19
  %a.20 = getelementptr inbounds i8, ptr %a, i64 20
  %a20 = load i8, ptr %a.20
  %a.21 = getelementptr inbounds i8, ptr %a, i64 21
  %a21 = load i8, ptr %a.21
  %a.22 = getelementptr inbounds i8, ptr %a, i64 22
  %a22 = load i8, ptr %a.22
  %a.23 = getelementptr inbounds i8, ptr %a, i64 23
  %a23 = load i8, ptr %a.23
  %a.24 = getelementptr inbounds i8, ptr %a, i64 24
  %a24 = load i8, ptr %a.24
  %a.25 = getelementptr inbounds i8, ptr %a, i64 25
  %a25 = load i8, ptr %a.25
  %a.26 = getelementptr inbounds i8, ptr %a, i64 26
  %a26 = load i8, ptr %a.26
  %a.27 = getelementptr inbounds i8, ptr %a, i64 27
  %a27 = load i8, ptr %a.27
  %a.28 = getelementptr inbounds i8, ptr %a, i64 28
  %a28 = load i8, ptr %a.28
  %a.29 = getelementptr inbounds i8, ptr %a, i64 29
  %a29 = load i8, ptr %a.29
  %a.30 = getelementptr inbounds i8, ptr %a, i64 30
  %a30 = load i8, ptr %a.30
  %a.31 = getelementptr inbounds i8, ptr %a, i64 31
  %a31 = load i8, ptr %a.31
  %z0 = zext i8 %a0 to i32
  %z1 = zext i8 %a1 to i32
  %z2 = zext i8 %a2 to i32
  %z3 = zext i8 %a3 to i32
  %z4 = zext i8 %a4 to i32
  %z5 = zext i8 %a5 to i32
  %z6 = zext i8 %a6 to i32
  %z7 = zext i8 %a7 to i32
  %z8 = zext i8 %a8 to i32
  %z9 = zext i8 %a9 to i32
  %z10 = zext i8 %a10 to i32
  %z11 = zext i8 %a11 to i32
  %z12 = zext i8 %a12 to i32
  %z13 = zext i8 %a13 to i32
  %z14 = zext i8 %a14 to i32
  %z15 = zext i8 %a15 to i32
  %z16 = zext i8 %a16 to i32
  %z17 = zext i8 %a17 to i32
  %z18 = zext i8 %a18 to i32
  %z19 = zext i8 %a19 to i32
  %z20 = zext i8 %a20 to i32
  %z21 = zext i8 %a21 to i32
  %z22 = zext i8 %a22 to i32
  %z23 = zext i8 %a23 to i32
  %z24 = zext i8 %a24 to i32
  %z25 = zext i8 %a25 to i32
  %z26 = zext i8 %a26 to i32
  %z27 = zext i8 %a27 to i32
  %z28 = zext i8 %a28 to i32
  %z29 = zext i8 %a29 to i32
  %z30 = zext i8 %a30 to i32
  %z31 = zext i8 %a31 to i32
  %s1 = add i32 %z0, %z1
  %s2 = add i32 %s1, %z2
  %s3 = add i32 %s2, %z3
  %s4 = add i32 %s3, %z4
  %s5 = add i32 %s4, %z5
  %s6 = add i32 %s5, %z6
  %s7 = add i32 %s6, %z7
  %s8 = add i32 %s7, %z8
  %s9 = add i32 %s8, %z9
  %s10 = add i32 %s9, %z10
  %s11 = add i32 %s10, %z11
  %s12 = add i32 %s11, %z12
  %s13 = add i32 %s12, %z13
  %s14 = add i32 %s13, %z14
  %s15 = add i32 %s14, %z15
  %s16 = add i32 %s15, %z16
  %s17 = add i32 %s16, %z17
  %s18 = add i32 %s17, %z18
  %s19 = add i32 %s18, %z19
  %s20 = add i32 %s19, %z20
  %s21 = add i32 %s20, %z21
  %s22 = add i32 %s21, %z22
  %s23 = add i32 %s22, %z23
  %s24 = add i32 %s23, %z24
  %s25 = add i32 %s24, %z25
  %s26 = add i32 %s25, %z26
  %s27 = add i32 %s26, %z27
  %s28 = add i32 %s27, %z28
  %s29 = add i32 %s28, %z29
  %s30 = add i32 %s29, %z30
  %s31 = add i32 %s30, %z31
  ret i32 %s31
}
