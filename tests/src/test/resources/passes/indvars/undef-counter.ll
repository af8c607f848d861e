; A counter that may start as undef can take over an exit test only if its limit is free of that undef.
; RUN: assay opt %s --passes=indvars --target=aarch64 --replexitval=never

; With %x = 0 the test is false whatever %start is, but %up != umax(%x, %start) would be undef.
; CHECK: @other_counter(
; CHECK-NOT: exitcond
define i8 @other_counter(i8 %start, i8 noundef %x) {
entry:
  br label %loop

loop:
  %up = phi i8 [ %start, %entry ], [ %higher, %body ]
  %down = phi i8 [ %x, %entry ], [ %lower, %body ]
  %more = icmp ugt i8 %down, %start
  br i1 %more, label %body, label %exit

body:
  %higher = add i8 %up, 1
  %lower = add i8 %down, -1
  br label %loop

exit:
  ret i8 %up
}

; The loop ends at once, but %i == %start would read the undef bit twice.
; CHECK: @limit_is_the_start(
; CHECK-NOT: exitcond
define i32 @limit_is_the_start(i32 %any, i1 noundef %enters) {
entry:
  %start = and i32 %any, 1
  br label %loop

loop:
  %i = phi i32 [ %start, %entry ], [ %next, %stay ]
  br i1 %enters, label %body, label %exit

body:
  %low = trunc i32 %any to i8
  %negative = icmp sle i8 %low, 0
  %small = icmp ule i32 %i, 1
  %done = select i1 %negative, i1 true, i1 %small
  br i1 %done, label %exit, label %stay

stay:
  %next = add i32 %i, 1
  br label %loop

exit:
  ret i32 %i
}

; CHECK: @defined_start(
; CHECK: %exitcond = icmp ne i8 %up,
define i8 @defined_start(i8 noundef %start, i8 noundef %x) {
entry:
  br label %loop

loop:
  %up = phi i8 [ %start, %entry ], [ %higher, %body ]
  %down = phi i8 [ %x, %entry ], [ %lower, %body ]
  %more = icmp ugt i8 %down, %start
  br i1 %more, label %body, label %exit

body:
  %higher = add i8 %up, 1
  %lower = add i8 %down, -1
  br label %loop

exit:
  ret i8 %up
}
