; A variable that was never written may not steer a branch. The last run is a near miss.
; RUN: assay run %s --entry f --arg false
; RUN: assay run %s --entry f --arg true

define i32 @f(i1 %write) {
  %x = alloca i32
  br i1 %write, label %set, label %use

set:
  store i32 0, ptr %x
  br label %use

use:
  %v = load i32, ptr %x
  switch i32 %v, label %done [i32 1, label %done]

done:
  ret i32 0
}
