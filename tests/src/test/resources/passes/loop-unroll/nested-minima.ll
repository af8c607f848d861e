; Unrolled, the outer loop makes each minimum depend on the one before. Proofs about them must not
; take time that is exponential in their number.
; RUN: assay opt %s --target=aarch64 --force=1=take,2=take,3=take,4=take,5=take,6=take,7=take,8=take,9=take,10=take,11=take,12=take
; CHECK: llvm.loop.unroll.disable

target datalayout = "i8:8:32-i16:16:32-i64:64-i128:128-n32:64"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f0(i8 %a0) {
entry:
  %0 = and i8 %a0, 7
  %1 = mul i8 %0, -4
  %2 = add i8 %a0, %1
  %3 = icmp ne i8 %a0, %2
  br i1 %3, label %loop, label %exit

loop:                                             ; preds = %exit2, %entry
  %4 = phi i8 [ 11, %entry ], [ %14, %exit2 ]
  %5 = phi i8 [ %a0, %entry ], [ %17, %exit2 ]
  %6 = add i8 %4, 0
  %7 = and i8 %6, 7
  %8 = mul i8 %7, -1
  %9 = add i8 %6, %8
  br label %loop1

loop1:                                            ; preds = %loop1, %loop
  %10 = phi i8 [ %6, %loop ], [ %14, %loop1 ]
  %11 = phi i8 [ %6, %loop ], [ %15, %loop1 ]
  %12 = icmp ult i8 %11, 13
  %13 = select i1 %12, i8 %11, i8 13
  %14 = add i8 %10, %13
  %15 = add i8 %11, -1
  %16 = icmp ugt i8 %15, %9
  br i1 %16, label %loop1, label %exit2

exit2:                                            ; preds = %loop1
  %17 = add i8 %5, -4
  %18 = icmp ne i8 %17, %2
  br i1 %18, label %loop, label %exit, !llvm.loop !0

exit:                                             ; preds = %exit2, %entry
  %19 = phi i8 [ 11, %entry ], [ %14, %exit2 ]
  ret i8 %19
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.full"}
