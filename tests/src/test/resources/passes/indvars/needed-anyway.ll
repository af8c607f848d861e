; The loop stores the sum, so a closed form would only add work.
; RUN: assay opt %s --passes=indvars --remarks
; CHECK: the loop computes the value anyway
; CHECK-NOT: = mul
; RUN: assay opt %s --passes=indvars --replexitval=always
; CHECK: = mul

define i8 @f(ptr %p, i8 %n, i8 %b) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %s = phi i8 [ 0, %entry ], [ %s.next, %loop ]
  %s.next = add i8 %s, %b
  store volatile i8 %s.next, ptr %p
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %s.next
}
