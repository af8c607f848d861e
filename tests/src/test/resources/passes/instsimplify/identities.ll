; Each result is a constant or an operand, except where poison, NaN or a signed zero forbids it.
; RUN: assay opt %s --passes=instsimplify

@table = constant [2 x i16] [i16 7, i16 9]

define i32 @known_bits(i8 %a) {
  %wide = zext i8 %a to i32
  %r = and i32 %wide, 255
  ret i32 %r
}

define i32 @cancels(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %r = sub i32 %sum, %b
  ret i32 %r
}

define i1 @range(i32 %a) {
  %rest = urem i32 %a, 10
  %r = icmp ult i32 %rest, 10
  ret i1 %r
}

define i16 @constant_memory() {
  %r = load i16, ptr getelementptr (i16, ptr @table, i64 1)
  ret i16 %r
}

define i8 @overflow_is_poison() {
  %r = add nsw i8 127, 1
  ret i8 %r
}

define i32 @intrinsic() {
  %r = call i32 @llvm.ctpop.i32(i32 255)
  ret i32 %r
}

define float @negative_zero(float %a) {
  %same = fadd float %a, -0.0
  %r = fadd float %same, 0.0
  ret float %r
}

define i32 @maybe_poison(i1 %c, i32 %a) {
  %r = select i1 %c, i32 %a, i32 undef
  ret i32 %r
}
