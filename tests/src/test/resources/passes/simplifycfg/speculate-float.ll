; Without double-precision hardware, a select of doubles costs more than the branch.
; RUN: assay opt %s --passes=simplifycfg --target=aarch64
; CHECK: select nnan i1 %c, double
; RUN: assay opt %s --passes=simplifycfg --target=thumbv8m --remarks
; CHECK: refused: speculate %then
; CHECK: br i1 %c

define double @f(i1 %c, double %a, double %b) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %r = phi nnan double [ %a, %then ], [ %b, %entry ]
  ret double %r
}
