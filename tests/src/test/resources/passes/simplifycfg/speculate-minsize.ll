; Removing %then takes two selects. On thumbv8m each has an IT, which takes space but no time.
; RUN: assay opt %s --passes=simplifycfg --target=thumbv8m
; CHECK: @plain
; CHECK: select
; CHECK: @small
; CHECK-NOT: select
; RUN: assay opt %s --passes=simplifycfg --target=armv8a
; CHECK: @plain
; CHECK: select
; CHECK: @small
; CHECK: select
; RUN: assay opt %s --passes=simplifycfg --target=armv8a --phi-node-folding-threshold=1
; CHECK-NOT: select

define i32 @plain(i1 %c, i1 %d, ptr %p, i32 %a, i32 %b) {
entry:
  br i1 %d, label %head, label %other
other:
  store volatile i32 0, ptr %p
  br label %join
head:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %b, %then ], [ %a, %head ], [ 0, %other ]
  %y = phi i32 [ %a, %then ], [ %b, %head ], [ 1, %other ]
  %r = sub i32 %x, %y
  ret i32 %r
}

define i32 @small(i1 %c, i1 %d, ptr %p, i32 %a, i32 %b) minsize {
entry:
  br i1 %d, label %head, label %other
other:
  store volatile i32 0, ptr %p
  br label %join
head:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %b, %then ], [ %a, %head ], [ 0, %other ]
  %y = phi i32 [ %a, %then ], [ %b, %head ], [ 1, %other ]
  %r = sub i32 %x, %y
  ret i32 %r
}
