; A store may run on both paths only if the place was just written, or is a private slot that was just read.
; A load may if its bytes are known to exist, and then loses the metadata that could make it undefined.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3

declare void @may_free(ptr)

define void @just_stored(i1 %c, ptr %p, i32 %a, i32 %b) {
entry:
  store i32 %a, ptr %p
  br i1 %c, label %join, label %then
then:
  store i32 %b, ptr %p
  br label %join
join:
  ret void
}

define void @maybe_overwritten(i1 %c, ptr %p, ptr %q, i32 %a, i32 %b) {
entry:
  store i32 %a, ptr %p
  store i32 0, ptr %q
  br i1 %c, label %then, label %join
then:
  store i32 %b, ptr %p
  br label %join
join:
  ret void
}

define void @only_loaded(ptr %p, i32 %b) {
entry:
  %a = load i32, ptr %p
  %c = icmp slt i32 %a, %b
  br i1 %c, label %then, label %join
then:
  store i32 %b, ptr %p
  br label %join
join:
  ret void
}

define i32 @dereferenceable(i1 %c, ptr align 4 dereferenceable(4) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = load i32, ptr %p, !noundef !{}
  br label %join
join:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

define i32 @maybe_freed(i1 %c, ptr %p) {
entry:
  store i32 1, ptr %p
  call void @may_free(ptr %p)
  br i1 %c, label %then, label %join
then:
  %v = load i32, ptr %p
  br label %join
join:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

define i32 @division(i32 %a, i32 %b) {
entry:
  %c = icmp ne i32 %b, 0
  br i1 %c, label %then, label %join
then:
  %v = udiv i32 %a, %b
  br label %join
join:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}
