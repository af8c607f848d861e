; Four operations and a select, less the jump over one arm, just fit with 64-bit registers.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --two-entry-phi-node-folding-threshold=3
; CHECK-NOT: select
; RUN: assay opt %s --passes=simplifycfg --target=thumbv8m
; CHECK-NOT: select
; RUN: assay opt %s --passes=simplifycfg --target=thumbv8m --two-entry-phi-node-folding-threshold=9
; CHECK: select i1 %c
; RUN: assay opt %s --passes=simplifycfg --target=thumbv8m --force 1=take --remarks
; CHECK: taken (forced)
; CHECK: select i1 %c
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --force 1=refuse
; CHECK-NOT: select

define i64 @f(i1 %c, i64 %a, i64 %b) {
entry:
  br i1 %c, label %then, label %else
then:
  %t1 = add nsw i64 %a, 3
  %t2 = xor i64 %t1, %b
  br label %join
else:
  %e1 = sub i64 %b, %a
  %e2 = or i64 %e1, %a
  br label %join
join:
  %r = phi i64 [ %t2, %then ], [ %e2, %else ]
  ret i64 %r
}
