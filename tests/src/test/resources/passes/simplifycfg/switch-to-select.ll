; Two cases take two compares and two selects, which fit the default threshold but no lower one.
; RUN: assay opt %s --passes=simplifycfg --target=aarch64 --remarks
; RUN: assay opt %s --passes=simplifycfg --target=aarch64 --two-entry-phi-node-folding-threshold=3
; CHECK: switch i32 %x
; RUN: assay opt %s --passes=simplifycfg --target=riscv64 --two-entry-phi-node-folding-threshold=3
; CHECK: switch i32 %x

define i32 @f(i32 %x, i32 %a) {
entry:
  switch i32 %x, label %other [ i32 10, label %ten
                                i32 20, label %twenty ]
ten:
  ret i32 %a
twenty:
  ret i32 2
other:
  ret i32 4
}
