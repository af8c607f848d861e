; A branch stays if its weights, or llvm.expect, say that it costs less than both arms.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks

define i32 @even(i1 %c, i32 %a) {
  br i1 %c, label %then, label %join, !prof !0
then:
  %t = add i32 %a, 3
  br label %join
join:
  %r = phi i32 [ %t, %then ], [ %a, %0 ]
  ret i32 %r
}

define i32 @biased(i1 %c, i32 %a) {
  br i1 %c, label %then, label %join, !prof !1
then:
  %t = add i32 %a, 3
  br label %join
join:
  %r = phi i32 [ %t, %then ], [ %a, %0 ]
  ret i32 %r
}

define i32 @unpredictable(i1 %c, i32 %a) {
  br i1 %c, label %then, label %join, !prof !1, !unpredictable !{}
then:
  %t = add i32 %a, 3
  br label %join
join:
  %r = phi i32 [ %t, %then ], [ %a, %0 ]
  ret i32 %r
}

define i32 @rare_and_long(i1 %c, i32 %a) {
  br i1 %c, label %then, label %join, !prof !2
then:
  %s = add i32 %a, 3
  %t = xor i32 %s, %a
  br label %join
join:
  %r = phi i32 [ %t, %then ], [ %a, %0 ]
  ret i32 %r
}

define i64 @expected(i64 %a) {
  %hint = call i64 @llvm.expect.i64(i64 %a, i64 0)
  %c = icmp ne i64 %hint, 0
  br i1 %c, label %then, label %join
then:
  %t = add i64 %a, 3
  br label %join
join:
  %r = phi i64 [ %t, %then ], [ 9, %0 ]
  ret i64 %r
}

!0 = !{!"branch_weights", i32 40, i32 60}
!1 = !{!"branch_weights", i32 1000, i32 1}
!2 = !{!"branch_weights", i32 3, i32 97}
