; A cycle of phis that nothing else uses is dead; what has an effect stays.
; RUN: assay opt %s --passes=dce

declare i32 @unknown()

define i32 @f(i32 %n, ptr %p) {
entry:
  %call = call i32 @unknown()
  %volatile = load volatile i32, ptr %p
  %plain = load i32, ptr %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ %plain, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 5
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %n
}
