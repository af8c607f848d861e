; Two branches with a common target become one, if the second's code fits the budget.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --bonus-inst-threshold=0
; CHECK: @bonus
; CHECK-NOT: or.cond
; CHECK: @digit

declare void @yes()

define void @bonus(i32 %a, i32 %b) {
entry:
  %first = icmp eq i32 %a, 0
  br i1 %first, label %exit, label %next
next:
  %sum = add nsw i32 %b, 1
  %second = icmp slt i32 %sum, %a
  br i1 %second, label %then, label %exit
then:
  call void @yes()
  br label %exit
exit:
  ret void
}

define void @digit(i8 %c) {
entry:
  %low = icmp sge i8 %c, 48
  br i1 %low, label %next, label %exit
next:
  %high = icmp sgt i8 %c, 57
  br i1 %high, label %exit, label %then
then:
  call void @yes()
  br label %exit
exit:
  ret void
}

define void @guarded_division(i32 %a, i32 %b) {
entry:
  %first = icmp ne i32 %a, 0
  br i1 %first, label %next, label %exit
next:
  %quotient = udiv i32 %b, %a
  %second = icmp eq i32 %quotient, 7
  br i1 %second, label %then, label %exit
then:
  call void @yes()
  br label %exit
exit:
  ret void
}

define void @rarely_reached(i1 %first, i32 %b) {
entry:
  br i1 %first, label %next, label %exit, !prof !0
next:
  %second = icmp eq i32 %b, 7
  br i1 %second, label %then, label %exit
then:
  call void @yes()
  br label %exit
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 1000}
