; Groups are not worth their tests in a loop that finishes another's work, shifts by its counter or
; only copies bytes, nor where the count is dear to compute or follows the data.
; RUN: assay opt %s --passes=loop-unroll --target=x86-64-v3 --remarks --disable-output
; CHECK: in @tail: taken: unroll %words by 8
; CHECK-NOT: taken: unroll %bytes
; CHECK-NOT: in @gather: taken
; CHECK-NOT: in @match: taken
; CHECK: in @dear: refused: unroll %loop by 8
; CHECK: in @rows: refused: unroll %loop by 8
; CHECK: a count that changes with the data
; CHECK: in @alone: taken: unroll %bytes by 8

define void @tail(ptr %p, i64 noundef %size) {
entry:
  %n = or i64 %size, 8
  br label %words
words:
  %left = phi i64 [ %n, %entry ], [ %less, %words ]
  %word = getelementptr i8, ptr %p, i64 %left
  store i64 0, ptr %word
  %less = sub nuw i64 %left, 8
  %more = icmp uge i64 %less, 8
  br i1 %more, label %words, label %between
between:
  %none = icmp eq i64 %less, 0
  br i1 %none, label %exit, label %bytes
bytes:
  %i = phi i64 [ %less, %between ], [ %next, %bytes ]
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %next = add i64 %i, -1
  %done = icmp eq i64 %next, 0
  br i1 %done, label %exit, label %bytes
exit:
  ret void
}

define i64 @gather(i64 %byte, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %bits = phi i64 [ 0, %entry ], [ %more, %loop ]
  %hold = phi i64 [ 0, %entry ], [ %new, %loop ]
  %moved = shl i64 %byte, %bits
  %new = or i64 %hold, %moved
  %more = add i64 %bits, 8
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %new
}

define void @match(ptr %source, ptr %target, i32 noundef %n) {
entry:
  br label %loop
loop:
  %from = phi ptr [ %source, %entry ], [ %from.next, %loop ]
  %to = phi ptr [ %target, %entry ], [ %to.next, %loop ]
  %left = phi i32 [ %n, %entry ], [ %less, %loop ]
  %byte = load i8, ptr %from
  store i8 %byte, ptr %to
  %from.next = getelementptr i8, ptr %from, i64 1
  %to.next = getelementptr i8, ptr %to, i64 1
  %less = add i32 %left, -1
  %done = icmp eq i32 %less, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @dear(ptr noundef %start, ptr noundef %end) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  store i64 0, ptr %at
  %next = getelementptr inbounds i8, ptr %at, i64 8
  %more = icmp ult ptr %next, %end
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @rows(ptr %p, ptr %lengths) {
entry:
  br label %row
row:
  %length = phi ptr [ %lengths, %entry ], [ %following, %end ]
  %n = load i64, ptr %length, !noundef !{}
  br label %loop
loop:
  %i = phi i64 [ %n, %row ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %next = add i64 %i, -1
  %done = icmp eq i64 %next, 0
  br i1 %done, label %end, label %loop
end:
  %following = getelementptr i64, ptr %length, i64 1
  %last = icmp eq i64 %n, 1
  br i1 %last, label %exit, label %row
exit:
  ret void
}

define void @alone(ptr %p, i64 noundef %n) {
entry:
  br label %bytes
bytes:
  %i = phi i64 [ %n, %entry ], [ %next, %bytes ]
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %next = add i64 %i, -1
  %done = icmp eq i64 %next, 0
  br i1 %done, label %exit, label %bytes
exit:
  ret void
}
