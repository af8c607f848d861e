; Rotation saves a jump. It is refused where a value of the header would need a copy in each iteration.
; RUN: assay opt %s --passes=loop-rotate --target=x86-64-v3 --remarks --disable-output
; CHECK: in @trailing: refused: rotate %test: carrying the header's values round costs as much as the jump
; CHECK: in @walk: taken: rotate %test
; CHECK: in @condition: refused: rotate %test: carrying

define void @trailing(ptr %first) {
entry:
  br label %test
test:
  %link = phi ptr [ %first, %entry ], [ %node, %body ]
  %node = load ptr, ptr %link
  %end = icmp eq ptr %node, null
  br i1 %end, label %exit, label %body
body:
  %back = getelementptr i8, ptr %node, i64 8
  store ptr %link, ptr %back
  br label %test
exit:
  ret void
}

define void @walk(ptr %first) {
entry:
  br label %test
test:
  %link = phi ptr [ %first, %entry ], [ %node, %body ]
  %node = load ptr, ptr %link
  %end = icmp eq ptr %node, null
  br i1 %end, label %exit, label %body
body:
  %back = getelementptr i8, ptr %node, i64 8
  store ptr null, ptr %back
  br label %test
exit:
  ret void
}

define i1 @condition(ptr %p, i8 %n) {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %within = icmp ult i8 %i, %n
  br i1 %within, label %body, label %exit
body:
  %at = getelementptr i8, ptr %p, i8 %i
  %v = load i8, ptr %at
  %found = icmp eq i8 %v, 0
  br i1 %found, label %exit, label %latch
latch:
  %next = add i8 %i, 1
  br label %test
exit:
  ret i1 %within
}
