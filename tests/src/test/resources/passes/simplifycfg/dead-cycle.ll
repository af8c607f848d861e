; Folding the first branch leaves a cycle without its header, which must not be threaded into itself.
; RUN: assay opt %s --passes=simplifycfg<no-merge-conditions;no-speculate-steady;no-sink-for-size> --target=armv8a
; CHECK: entry:
; CHECK-NOT: br 
; CHECK: ret <3 x i16> %x4
; CHECK-NOT: br 

target datalayout = "p:32:32-a:0:32-n32-i64:64-v128:64:128"

define <3 x i16> @f5(i1 noundef %x2, i1 noundef %x3, <3 x i16> noundef %x4) {
entry:
  br i1 false, label %loop3, label %exit4

loop3:                                            ; preds = %join5, %entry
  %0 = phi <3 x i16> [ %x4, %entry ], [ %2, %join5 ]
  br i1 %x3, label %also, label %else

also:                                             ; preds = %loop3
  br i1 %x2, label %join5, label %else

else:                                             ; preds = %also, %loop3
  %1 = lshr <3 x i16> %0, %x4
  br label %join5

join5:                                            ; preds = %else, %also
  %2 = phi <3 x i16> [ %1, %else ], [ %x4, %also ]
  br label %loop3

exit4:                                            ; preds = %entry
  ret <3 x i16> %x4
}
