; The add, the selects and the constant expression would each fit the threshold of 2 alone.
; RUN: assay opt %s --passes=simplifycfg --target=aarch64 --remarks --disable-output
; RUN: assay opt %s --passes=simplifycfg --target=aarch64 --phi-node-folding-threshold=3
; CHECK: @add_and_selects
; CHECK: select i1 %c
; CHECK: @equal_values_are_free
; CHECK: select i1 %c
; CHECK: @constant_expression
; CHECK-NOT: select
; RUN: assay opt %s --passes=simplifycfg --target=aarch64 --phi-node-folding-threshold=8
; CHECK: select i1 %c, i64 ptrtoint

@g = global i64 0

declare void @other()

define i32 @add_and_selects(i1 %c, i1 %d, i32 %a, i32 %b) {
entry:
  br i1 %d, label %head, label %other
other:
  call void @other()
  br label %join
head:
  br i1 %c, label %then, label %join
then:
  %sum = add i32 %a, %b
  br label %join
join:
  %x = phi i32 [ %sum, %then ], [ %a, %head ], [ 0, %other ]
  %y = phi i32 [ %a, %then ], [ %b, %head ], [ 1, %other ]
  %r = sub i32 %x, %y
  ret i32 %r
}

define i32 @equal_values_are_free(i1 %c, i1 %d, i32 %a, i32 %b) {
entry:
  br i1 %d, label %head, label %other
other:
  call void @other()
  br label %join
head:
  br i1 %c, label %then, label %join
then:
  %sum = add i32 %a, %b
  br label %join
join:
  %x = phi i32 [ %sum, %then ], [ %a, %head ], [ 0, %other ]
  %y = phi i32 [ %b, %then ], [ %b, %head ], [ 1, %other ]
  %r = sub i32 %x, %y
  ret i32 %r
}

define i64 @constant_expression(i1 %c, i1 %d, i64 %a, i64 %b) {
entry:
  br i1 %d, label %head, label %other
other:
  call void @other()
  br label %join
head:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i64 [ ptrtoint (ptr @g to i64), %then ], [ %a, %head ], [ 0, %other ]
  %y = phi i64 [ %a, %then ], [ %b, %head ], [ 1, %other ]
  %r = sub i64 %x, %y
  ret i64 %r
}
