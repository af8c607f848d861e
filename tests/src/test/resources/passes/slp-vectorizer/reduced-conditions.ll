; Conditions that hide poison are frozen before they are reduced, and a count of conditions is a
; population count.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: freeze <4 x i1>
; CHECK: @llvm.vector.reduce.and.v4i1
; CHECK: bitcast <8 x i1>
; CHECK: @llvm.ctpop.i8

define i1 @all(ptr %a) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %c0 = icmp sgt i32 %a0, 0
  %c1 = icmp sgt i32 %a1, 1
  %c2 = icmp sgt i32 %a2, 2
  %c3 = icmp sgt i32 %a3, 3
  %s1 = select i1 %c0, i1 %c1, i1 false
  %s2 = select i1 %s1, i1 %c2, i1 false
  %s3 = select i1 %s2, i1 %c3, i1 false
  ret i1 %s3
}

define i32 @count(ptr %a) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %a.4 = getelementptr inbounds i32, ptr %a, i64 4
  %a4 = load i32, ptr %a.4
  %a.5 = getelementptr inbounds i32, ptr %a, i64 5
  %a5 = load i32, ptr %a.5
  %a.6 = getelementptr inbounds i32, ptr %a, i64 6
  %a6 = load i32, ptr %a.6
  %a.7 = getelementptr inbounds i32, ptr %a, i64 7
  %a7 = load i32, ptr %a.7
  %c0 = icmp sgt i32 %a0, 5
  %z0 = zext i1 %c0 to i32
  %c1 = icmp sgt i32 %a1, 5
  %z1 = zext i1 %c1 to i32
  %c2 = icmp sgt i32 %a2, 5
  %z2 = zext i1 %c2 to i32
  %c3 = icmp sgt i32 %a3, 5
  %z3 = zext i1 %c3 to i32
  %c4 = icmp sgt i32 %a4, 5
  %z4 = zext i1 %c4 to i32
  %c5 = icmp sgt i32 %a5, 5
  %z5 = zext i1 %c5 to i32
  %c6 = icmp sgt i32 %a6, 5
  %z6 = zext i1 %c6 to i32
  %c7 = icmp sgt i32 %a7, 5
  %z7 = zext i1 %c7 to i32
  %s1 = add i32 %z0, %z1
  %s2 = add i32 %s1, %z2
  %s3 = add i32 %s2, %z3
  %s4 = add i32 %s3, %z4
  %s5 = add i32 %s4, %z5
  %s6 = add i32 %s5, %z6
  %s7 = add i32 %s6, %z7
  ret i32 %s7
}
