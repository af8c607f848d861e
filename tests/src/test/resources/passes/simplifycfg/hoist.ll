; Common code rises with the flags that both copies have, but never past a write that it could see.
; RUN: assay opt %s --passes=simplifycfg
; RUN: assay opt %s --passes='simplifycfg<no-hoist-common-insts>'
; CHECK: then:
; CHECK: load i32, ptr %p

declare void @a(i32)
declare void @b(i32)

define void @past_other_code(i1 %c, ptr %p, i32 %n) {
entry:
  br i1 %c, label %then, label %else
then:
  %x = load i32, ptr %p
  %x1 = add nuw nsw i32 %x, %n
  call void @a(i32 %x1)
  ret void
else:
  %other = mul i32 %n, 3
  %y = load i32, ptr %p
  %y1 = add nsw i32 %n, %y
  %y2 = xor i32 %y1, %other
  call void @b(i32 %y2)
  ret void
}

define void @not_past_store(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %then, label %else
then:
  %x = load i32, ptr %p
  call void @a(i32 %x)
  ret void
else:
  store i32 0, ptr %q
  %y = load i32, ptr %p
  call void @b(i32 %y)
  ret void
}

define void @not_past_exit(i1 %c, i32 %n, i32 %d) {
entry:
  br i1 %c, label %then, label %else
then:
  %x = udiv i32 %n, %d
  call void @a(i32 %x)
  ret void
else:
  call void @a(i32 %d)
  %y = udiv i32 %n, %d
  call void @b(i32 %y)
  ret void
}
