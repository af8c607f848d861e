; Phis assign in parallel, in cycles and chains, and a switch may name a block twice.
; RUN: assay run %s --entry f --arg 1
; RUN: assay run %s --entry f --arg 2

@a = global i8 1
@b = global i8 2

define { i32, i32, i32, i32, ptr } @f(i32 %n) {
entry:
  br label %loop

loop:
  %x = phi i32 [ 1, %entry ], [ %y, %loop ], [ %y, %loop ]
  %y = phi i32 [ 2, %entry ], [ %z, %loop ], [ %z, %loop ]
  %z = phi i32 [ 3, %entry ], [ %x, %loop ], [ %x, %loop ]
  %old = phi i32 [ 0, %entry ], [ %x, %loop ], [ %x, %loop ]
  %p = phi ptr [ @a, %entry ], [ %q, %loop ], [ %q, %loop ]
  %q = phi ptr [ @b, %entry ], [ %p, %loop ], [ %p, %loop ]
  %i = phi i32 [ %n, %entry ], [ %left, %loop ], [ %left, %loop ]
  %left = sub i32 %i, 1
  switch i32 %i, label %loop [i32 0, label %exit i32 1, label %loop]

exit:
  %r0 = insertvalue { i32, i32, i32, i32, ptr } poison, i32 %x, 0
  %r1 = insertvalue { i32, i32, i32, i32, ptr } %r0, i32 %y, 1
  %r2 = insertvalue { i32, i32, i32, i32, ptr } %r1, i32 %z, 2
  %r3 = insertvalue { i32, i32, i32, i32, ptr } %r2, i32 %old, 3
  %r4 = insertvalue { i32, i32, i32, i32, ptr } %r3, ptr %p, 4
  ret { i32, i32, i32, i32, ptr } %r4
}
