; Without speculate-steady, no select is made for a check of overflow, for a condition that the loop
; does not change, for a branch that a jump would replace, or to join two bounds.
; RUN: assay opt %s --passes=simplifycfg<no-speculate-steady;no-merge-conditions> --target=x86-64-v3 --remarks --disable-output
; CHECK: in @saturate: refused: speculate %cap: the branch looks well predicted
; CHECK: in @invariant: refused: speculate %then: the branch looks well predicted
; CHECK: in @shared: refused: speculate %then: the branch looks well predicted
; CHECK: in @bounds: refused: merge the condition of %second into the one before: its select would run each time
; RUN: assay opt %s --passes=simplifycfg<no-merge-conditions> --target=x86-64-v3 --remarks --disable-output
; CHECK: in @saturate: taken: speculate %cap
; CHECK: in @invariant: taken: speculate %then
; CHECK: in @shared: taken: speculate %then
; CHECK: in @bounds: taken: merge the condition of %second

define void @saturate(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %over = icmp ugt i32 %v, 65535
  br i1 %over, label %cap, label %join
cap:
  %sign = ashr i32 %v, 31
  %end = xor i32 %sign, 32767
  br label %join
join:
  %r = phi i32 [ %end, %cap ], [ %v, %loop ]
  store i32 %r, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 8
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @invariant(ptr %p, i1 %halves) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  br i1 %halves, label %then, label %join
then:
  %half = lshr i32 %v, 1
  br label %join
join:
  %r = phi i32 [ %half, %then ], [ %v, %loop ]
  store i32 %r, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 8
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define i32 @shared(ptr %p, i1 %early, i32 %a, i32 %b) {
entry:
  br i1 %early, label %other, label %head
other:
  store i32 0, ptr %p
  %odd = trunc i32 %a to i1
  br i1 %odd, label %join, label %head
head:
  %less = icmp slt i32 %a, %b
  br i1 %less, label %then, label %join
then:
  %gap = sub i32 %b, %a
  br label %join
join:
  %r = phi i32 [ 0, %other ], [ %gap, %then ], [ %a, %head ]
  ret i32 %r
}

define i32 @bounds(ptr %p, i32 %v) {
entry:
  %low = icmp slt i32 %v, -100
  br i1 %low, label %join, label %second
second:
  %high = icmp sgt i32 %v, 100
  br i1 %high, label %join, label %within
within:
  store i32 %v, ptr %p
  br label %join
join:
  %r = phi i32 [ -100, %entry ], [ 100, %second ], [ %v, %within ]
  ret i32 %r
}
