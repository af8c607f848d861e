; A back end makes one access of the bytes of an integer, which no vector can beat.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK-NOT: x i

define void @split(ptr %o, i32 %x) {
  %h0 = lshr i32 %x, 0
  %r0 = trunc i32 %h0 to i8
  %h1 = lshr i32 %x, 8
  %r1 = trunc i32 %h1 to i8
  %h2 = lshr i32 %x, 16
  %r2 = trunc i32 %h2 to i8
  %h3 = lshr i32 %x, 24
  %r3 = trunc i32 %h3 to i8
  store i8 %r0, ptr %o
  %o.1 = getelementptr inbounds i8, ptr %o, i64 1
  store i8 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i8, ptr %o, i64 2
  store i8 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i8, ptr %o, i64 3
  store i8 %r3, ptr %o.3
  ret void
}

define i64 @join(ptr %a) {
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
  %z0 = zext i8 %a0 to i64
  %h0 = shl i64 %z0, 0
  %z1 = zext i8 %a1 to i64
  %h1 = shl i64 %z1, 8
  %z2 = zext i8 %a2 to i64
  %h2 = shl i64 %z2, 16
  %z3 = zext i8 %a3 to i64
  %h3 = shl i64 %z3, 24
  %z4 = zext i8 %a4 to i64
  %h4 = shl i64 %z4, 32
  %z5 = zext i8 %a5 to i64
  %h5 = shl i64 %z5, 40
  %z6 = zext i8 %a6 to i64
  %h6 = shl i64 %z6, 48
  %z7 = zext i8 %a7 to i64
  %h7 = shl i64 %z7, 56
  %s1 = or i64 %h0, %h1
  %s2 = or i64 %s1, %h2
  %s3 = or i64 %s2, %h3
  %s4 = or i64 %s3, %h4
  %s5 = or i64 %s4, %h5
  %s6 = or i64 %s5, %h6
  %s7 = or i64 %s6, %h7
  ret i64 %s7
}
