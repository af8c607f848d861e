; One call in place of two saves space, and no time.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks
; CHECK: taken: sink call
; RUN: assay opt %s --passes=simplifycfg<no-sink-for-size> --target=x86-64-v3 --remarks
; CHECK: refused: sink call out of 2 blocks: it saves only space

define void @f(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @first()
  call void @use(i32 %a)
  br label %join
else:
  call void @use(i32 %b)
  br label %join
join:
  ret void
}

declare void @first()
declare void @use(i32)
