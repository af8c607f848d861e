; Two ways in, two back edges and a shared exit become one of each.
; RUN: assay opt %s --passes=loop-simplify
; CHECK: header.preheader:
; CHECK: %i.ph = phi i32 [ 0, %entry ], [ 1, %other ]
; CHECK: header.backedge:
; CHECK: exit.loopexit:

define i32 @f(i1 %c, i1 %d, i32 %n) {
entry:
  br i1 %c, label %header, label %other
other:
  br i1 %d, label %header, label %exit
header:
  %i = phi i32 [ 0, %entry ], [ 1, %other ], [ %a, %header ], [ %b, %second ]
  %a = add i32 %i, 1
  %low = icmp ult i32 %i, 3
  br i1 %low, label %header, label %second
second:
  %b = add i32 %i, 2
  %more = icmp ult i32 %i, 20
  br i1 %more, label %header, label %exit
exit:
  ret i32 %n
}
