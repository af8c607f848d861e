; Checks of limits nearly always go one way, so selects only add work. Tests of a loop's data do not,
; and neither does a row of like tests.
; RUN: assay opt %s --passes=simplifycfg<no-speculate-steady> --target=x86-64-v3 --remarks
; CHECK: in @limit: refused: speculate %cap: the branch looks well predicted
; CHECK: in @data: taken: speculate %then
; CHECK: in @row: taken: speculate %first
; CHECK: in @row: taken: speculate %second
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks
; CHECK: in @limit: taken: speculate %cap

define i64 @limit(i64 %size) {
entry:
  %large = icmp ugt i64 %size, 4096
  br i1 %large, label %cap, label %join
cap:
  %half = lshr i64 %size, 1
  br label %join
join:
  %r = phi i64 [ %half, %cap ], [ %size, %entry ]
  ret i64 %r
}

define i32 @data(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %sum = phi i32 [ 0, %entry ], [ %new, %join ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %large = icmp sgt i32 %v, 128
  br i1 %large, label %then, label %join
then:
  %more = add i32 %sum, %v
  br label %join
join:
  %new = phi i32 [ %more, %then ], [ %sum, %loop ]
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 8
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %new
}

define i32 @row(i32 %a, i32 %b) {
entry:
  %ca = icmp slt i32 %a, 0
  br i1 %ca, label %first, label %middle
first:
  %na = xor i32 %a, 5
  br label %middle
middle:
  %x = phi i32 [ %na, %first ], [ %a, %entry ]
  %cb = icmp slt i32 %b, 0
  br i1 %cb, label %second, label %join
second:
  %nb = xor i32 %b, 5
  br label %join
join:
  %y = phi i32 [ %nb, %second ], [ %b, %middle ]
  %r = add i32 %x, %y
  ret i32 %r
}
