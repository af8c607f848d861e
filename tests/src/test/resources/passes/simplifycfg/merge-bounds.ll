; Two invariant bounds on a counter become their minimum. The second is frozen: it was not always tested.
; RUN: assay opt %s --passes=simplifycfg,licm --target=x86-64-v3
; CHECK: freeze i32 %b
; CHECK: @llvm.umin.i32(i32 %a
; CHECK: loop:
; CHECK: icmp ult
; CHECK-NOT: icmp
; RUN: assay opt %s --passes='simplifycfg<no-merge-bounds>' --target=x86-64-v3
; CHECK-NOT: umin

declare void @work()

define void @f(i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %first = icmp ult i32 %i, %a
  br i1 %first, label %test, label %exit
test:
  %second = icmp uge i32 %i, %b
  br i1 %second, label %exit, label %body
body:
  call void @work()
  %next = add i32 %i, 1
  br label %loop
exit:
  ret void
}
