; Common code sinks with a phi for one operand. A constant that would need a register stays, unless only size counts.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks

declare i32 @a()
declare i32 @b()
declare i32 @c()
declare void @use(i32)

define void @store(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %else
then:
  %x = call i32 @a()
  store i32 %x, ptr %p
  br label %join
else:
  %y = call i32 @b()
  store i32 %y, ptr %p
  br label %join
join:
  ret void
}

define void @to_select(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @use(i32 1)
  br label %join
else:
  call void @use(i32 2)
  br label %join
join:
  ret void
}

define void @nomerge(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @use(i32 1) nomerge
  br label %join
else:
  call void @use(i32 1) nomerge
  br label %join
join:
  ret void
}

define void @constant(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %else
then:
  %x = call i32 @a()
  store i32 %x, ptr %p
  br label %join
else:
  %y = call i32 @b()
  store i32 5, ptr %p
  br label %join
join:
  ret void
}

define void @constant_minsize(i1 %c, ptr %p) minsize {
entry:
  br i1 %c, label %then, label %else
then:
  %x = call i32 @a()
  store i32 %x, ptr %p
  br label %join
else:
  %y = call i32 @b()
  store i32 5, ptr %p
  br label %join
join:
  ret void
}
