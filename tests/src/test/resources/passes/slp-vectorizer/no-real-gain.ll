; An insert in place of a store gains nothing. Nor do the indices of neighbouring stores in a loop,
; which strength reduction removes in any case.
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK-NOT: x float>

define void @pair(ptr %p, float %a, float %b) {
  %x = fdiv float %a, %b
  %y = call float @llvm.fabs.f32(float %x)
  store float %x, ptr %p
  %q = getelementptr float, ptr %p, i64 1
  store float %y, ptr %q
  ret void
}

define void @clear(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %i0 = sext i32 %i to i64
  %p0 = getelementptr float, ptr %p, i64 %i0
  store float 0.0, ptr %p0
  %j1 = add nsw i32 %i, 1
  %i1 = sext i32 %j1 to i64
  %p1 = getelementptr float, ptr %p, i64 %i1
  store float 0.0, ptr %p1
  %j2 = add nsw i32 %i, 2
  %i2 = sext i32 %j2 to i64
  %p2 = getelementptr float, ptr %p, i64 %i2
  store float 0.0, ptr %p2
  %j3 = add nsw i32 %i, 3
  %i3 = sext i32 %j3 to i64
  %p3 = getelementptr float, ptr %p, i64 %i3
  store float 0.0, ptr %p3
  %next = add nsw i32 %i, 4
  %done = icmp eq i32 %next, 16
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
