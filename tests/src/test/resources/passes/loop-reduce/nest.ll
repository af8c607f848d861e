; The start of each row becomes a use of the outer loop, and loses its multiply there.
; RUN: assay opt %s --passes=loop-reduce --target=riscv64 --remarks
; CHECK: taken: run %cell on 1 pointer
; CHECK: taken: run %row on
; CHECK: row:
; CHECK-NOT: mul
; CHECK-NOT: shl
; CHECK: exit:

define void @f(ptr noundef %p, i64 noundef %n) {
entry:
  br label %row
row:
  %y = phi i64 [ 0, %entry ], [ %y.next, %latch ]
  %first = mul i64 %y, %n
  br label %cell
cell:
  %x = phi i64 [ 0, %row ], [ %x.next, %cell ]
  %index = add i64 %first, %x
  %at = getelementptr i32, ptr %p, i64 %index
  store i32 1, ptr %at
  %x.next = add i64 %x, 1
  %more = icmp ne i64 %x.next, %n
  br i1 %more, label %cell, label %latch
latch:
  %y.next = add i64 %y, 1
  %again = icmp ne i64 %y.next, 5
  br i1 %again, label %row, label %exit
exit:
  ret void
}
