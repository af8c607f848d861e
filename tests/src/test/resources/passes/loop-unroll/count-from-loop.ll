; A count that comes out of an earlier loop is taken from whichever copy of that loop ran last.
; RUN: assay opt %s --passes=loop-unroll --target=aarch64 --unroll-max-count=2 --remarks
; CHECK: taken: unroll %first by 2
; CHECK: taken: unroll %second by 2
; CHECK: between:
; CHECK: %last.lcssa = phi i64
; CHECK: icmp ult i64 %last.lcssa, 1
; CHECK: second.group:

define void @f(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  br label %first
first:
  %i = phi i64 [ 0, %entry ], [ %i.next, %first ]
  %at = getelementptr i64, ptr %p, i64 %i
  %last = load i64, ptr %at, !noundef !{}
  %i.next = add i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %first, label %between
between:
  br label %second
second:
  %j = phi i64 [ 0, %between ], [ %j.next, %second ]
  %to = getelementptr i8, ptr %q, i64 %j
  store i8 0, ptr %to
  %j.next = add i64 %j, 1
  %again = icmp ne i64 %j, %last
  br i1 %again, label %second, label %exit
exit:
  ret void
}
