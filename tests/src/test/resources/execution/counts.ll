; Counts are exact even when the program exits in the middle of a block.
; RUN: assay run %s --count
; RUN: assay run %s --trace --max-steps 12

declare void @exit(i32)

define void @stop(i32 %i) {
  %last = icmp eq i32 %i, 2
  br i1 %last, label %leave, label %stay

leave:
  call void @exit(i32 7)
  unreachable

stay:
  ret void
}

define i32 @main() {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @stop(i32 %i)
  %next = add i32 %i, 1
  br label %loop
}
