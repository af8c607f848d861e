; The diff pairs instructions, so the renumbering of unnamed values is no change.
; RUN: assay opt %s --disable-output --passes=instsimplify,dce,simplifycfg --print-changed

define i32 @f(i32 %0, i1 %1) {
  %3 = add i32 %0, 0
  %4 = mul i32 %3, %3
  %5 = xor i32 %4, 1
  %6 = xor i32 %5, 2
  %7 = mul i32 %6, %6
  %8 = mul i32 %7, %7
  %9 = mul i32 %8, %8
  br i1 %1, label %10, label %12
10:
  %11 = add i32 %9, 1
  br label %12
12:
  %13 = phi i32 [ %11, %10 ], [ %9, %2 ]
  ret i32 %13
}
