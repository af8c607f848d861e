; A carry fits one register, so only that goes round the loop where its type takes two.
; RUN: assay opt %s --passes=indvars --target=thumbv8m --remarks
; CHECK: taken: narrow %carry to i32
; CHECK: %carry.low = phi i32
; RUN: assay opt %s --passes=indvars --target=aarch64
; CHECK: %carry = phi i64

define i64 @f(i32 %x, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %carry = phi i64 [ 0, %entry ], [ %high, %loop ]
  %digit = zext i32 %x to i64
  %square = mul i64 %digit, %digit
  %sum = add i64 %square, %carry
  %high = lshr i64 %sum, 32
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %sum
}
