; After one iteration %s does not depend on %b, so the closed form must not spread its poison.
; RUN: assay opt %s --passes=indvars
; CHECK: freeze i8 %b

define i8 @f(i8 %n, i8 %a, i8 %b) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %s = phi i8 [ %a, %entry ], [ %s.next, %loop ]
  %s.next = add i8 %s, %b
  %next = add i8 %i, 1
  %more = icmp ne i8 %i, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %s
}
