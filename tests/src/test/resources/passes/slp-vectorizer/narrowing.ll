; The sum of two bytes fits 16 bits. A difference does not, as the shift brings in its sign.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @fits
; CHECK: add <8 x i16>
; CHECK: lshr <8 x i16>
; CHECK: @wraps
; CHECK: lshr <8 x i32>

define void @fits(ptr noalias %o, ptr %a, ptr %b) {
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
  %b0 = load i8, ptr %b
  %b.1 = getelementptr inbounds i8, ptr %b, i64 1
  %b1 = load i8, ptr %b.1
  %b.2 = getelementptr inbounds i8, ptr %b, i64 2
  %b2 = load i8, ptr %b.2
  %b.3 = getelementptr inbounds i8, ptr %b, i64 3
  %b3 = load i8, ptr %b.3
  %b.4 = getelementptr inbounds i8, ptr %b, i64 4
  %b4 = load i8, ptr %b.4
  %b.5 = getelementptr inbounds i8, ptr %b, i64 5
  %b5 = load i8, ptr %b.5
  %b.6 = getelementptr inbounds i8, ptr %b, i64 6
  %b6 = load i8, ptr %b.6
  %b.7 = getelementptr inbounds i8, ptr %b, i64 7
  %b7 = load i8, ptr %b.7
  %x0 = zext i8 %a0 to i32
  %y0 = zext i8 %b0 to i32
  %s0 = add i32 %x0, %y0
  %h0 = lshr i32 %s0, 1
  %r0 = trunc i32 %h0 to i8
  %x1 = zext i8 %a1 to i32
  %y1 = zext i8 %b1 to i32
  %s1 = add i32 %x1, %y1
  %h1 = lshr i32 %s1, 1
  %r1 = trunc i32 %h1 to i8
  %x2 = zext i8 %a2 to i32
  %y2 = zext i8 %b2 to i32
  %s2 = add i32 %x2, %y2
  %h2 = lshr i32 %s2, 1
  %r2 = trunc i32 %h2 to i8
  %x3 = zext i8 %a3 to i32
  %y3 = zext i8 %b3 to i32
  %s3 = add i32 %x3, %y3
  %h3 = lshr i32 %s3, 1
  %r3 = trunc i32 %h3 to i8
  %x4 = zext i8 %a4 to i32
  %y4 = zext i8 %b4 to i32
  %s4 = add i32 %x4, %y4
  %h4 = lshr i32 %s4, 1
  %r4 = trunc i32 %h4 to i8
  %x5 = zext i8 %a5 to i32
  %y5 = zext i8 %b5 to i32
  %s5 = add i32 %x5, %y5
  %h5 = lshr i32 %s5, 1
  %r5 = trunc i32 %h5 to i8
  %x6 = zext i8 %a6 to i32
  %y6 = zext i8 %b6 to i32
  %s6 = add i32 %x6, %y6
  %h6 = lshr i32 %s6, 1
  %r6 = trunc i32 %h6 to i8
  %x7 = zext i8 %a7 to i32
  %y7 = zext i8 %b7 to i32
  %s7 = add i32 %x7, %y7
  %h7 = lshr i32 %s7, 1
  %r7 = trunc i32 %h7 to i8
  store i8 %r0, ptr %o
  %o.1 = getelementptr inbounds i8, ptr %o, i64 1
  store i8 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i8, ptr %o, i64 2
  store i8 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i8, ptr %o, i64 3
  store i8 %r3, ptr %o.3
  %o.4 = getelementptr inbounds i8, ptr %o, i64 4
  store i8 %r4, ptr %o.4
  %o.5 = getelementptr inbounds i8, ptr %o, i64 5
  store i8 %r5, ptr %o.5
  %o.6 = getelementptr inbounds i8, ptr %o, i64 6
  store i8 %r6, ptr %o.6
  %o.7 = getelementptr inbounds i8, ptr %o, i64 7
  store i8 %r7, ptr %o.7
  ret void
}

define void @wraps(ptr noalias %o, ptr %a, ptr %b) {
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
  %b0 = load i8, ptr %b
  %b.1 = getelementptr inbounds i8, ptr %b, i64 1
  %b1 = load i8, ptr %b.1
  %b.2 = getelementptr inbounds i8, ptr %b, i64 2
  %b2 = load i8, ptr %b.2
  %b.3 = getelementptr inbounds i8, ptr %b, i64 3
  %b3 = load i8, ptr %b.3
  %b.4 = getelementptr inbounds i8, ptr %b, i64 4
  %b4 = load i8, ptr %b.4
  %b.5 = getelementptr inbounds i8, ptr %b, i64 5
  %b5 = load i8, ptr %b.5
  %b.6 = getelementptr inbounds i8, ptr %b, i64 6
  %b6 = load i8, ptr %b.6
  %b.7 = getelementptr inbounds i8, ptr %b, i64 7
  %b7 = load i8, ptr %b.7
  %x0 = zext i8 %a0 to i32
  %y0 = zext i8 %b0 to i32
  %s0 = sub i32 %x0, %y0
  %h0 = lshr i32 %s0, 1
  %r0 = trunc i32 %h0 to i8
  %x1 = zext i8 %a1 to i32
  %y1 = zext i8 %b1 to i32
  %s1 = sub i32 %x1, %y1
  %h1 = lshr i32 %s1, 1
  %r1 = trunc i32 %h1 to i8
  %x2 = zext i8 %a2 to i32
  %y2 = zext i8 %b2 to i32
  %s2 = sub i32 %x2, %y2
  %h2 = lshr i32 %s2, 1
  %r2 = trunc i32 %h2 to i8
  %x3 = zext i8 %a3 to i32
  %y3 = zext i8 %b3 to i32
  %s3 = sub i32 %x3, %y3
  %h3 = lshr i32 %s3, 1
  %r3 = trunc i32 %h3 to i8
  %x4 = zext i8 %a4 to i32
  %y4 = zext i8 %b4 to i32
  %s4 = sub i32 %x4, %y4
  %h4 = lshr i32 %s4, 1
  %r4 = trunc i32 %h4 to i8
  %x5 = zext i8 %a5 to i32
  %y5 = zext i8 %b5 to i32
  %s5 = sub i32 %x5, %y5
  %h5 = lshr i32 %s5, 1
  %r5 = trunc i32 %h5 to i8
  %x6 = zext i8 %a6 to i32
  %y6 = zext i8 %b6 to i32
  %s6 = sub i32 %x6, %y6
  %h6 = lshr i32 %s6, 1
  %r6 = trunc i32 %h6 to i8
  %x7 = zext i8 %a7 to i32
  %y7 = zext i8 %b7 to i32
  %s7 = sub i32 %x7, %y7
  %h7 = lshr i32 %s7, 1
  %r7 = trunc i32 %h7 to i8
  store i8 %r0, ptr %o
  %o.1 = getelementptr inbounds i8, ptr %o, i64 1
  store i8 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i8, ptr %o, i64 2
  store i8 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i8, ptr %o, i64 3
  store i8 %r3, ptr %o.3
  %o.4 = getelementptr inbounds i8, ptr %o, i64 4
  store i8 %r4, ptr %o.4
  %o.5 = getelementptr inbounds i8, ptr %o, i64 5
  store i8 %r5, ptr %o.5
  %o.6 = getelementptr inbounds i8, ptr %o, i64 6
  store i8 %r6, ptr %o.6
  %o.7 = getelementptr inbounds i8, ptr %o, i64 7
  store i8 %r7, ptr %o.7
  ret void
}
