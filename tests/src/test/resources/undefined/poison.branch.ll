; Poison is harmless until it steers a branch. The last run is a near miss.
; RUN: assay run %s --entry f --arg 2147483647
; RUN: assay run %s --entry f --arg 2147483646

define i32 @f(i32 %a) {
  %sum = add nsw i32 %a, 1
  %unused = shl i32 %a, 40
  %positive = icmp sgt i32 %sum, 0
  br i1 %positive, label %yes, label %no

yes:
  ret i32 1

no:
  ret i32 0
}
