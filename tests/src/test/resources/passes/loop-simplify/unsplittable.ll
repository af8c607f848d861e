; No block may stand on an edge of indirectbr, so the passes leave this loop alone.
; RUN: assay opt %s --passes=loop-simplify,loop-rotate,licm,indvars,loop-unroll,loop-reduce
; CHECK-NOT: preheader
; CHECK: %next = add i32 %i, 1

define i32 @f() {
entry:
  indirectbr ptr blockaddress(@f, %loop), [label %loop, label %exit]
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %exit
exit:
  ret i32 0
}
