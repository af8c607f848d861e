; Each extension is part of its load. Behind a phi it would be an instruction.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks
; CHECK: refused: sink %x out of 2 blocks

define i32 @f(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = load i8, ptr %p
  %x = zext i8 %a to i32
  br label %join
else:
  %b = load i8, ptr %q
  %y = zext i8 %b to i32
  br label %join
join:
  %r = phi i32 [ %x, %then ], [ %y, %else ]
  ret i32 %r
}
