; Lane-wise intrinsics are packed, and so is a maximum that is spelled as a select.
;
; RUN: assay opt %s --passes=slp-vectorizer --target=x86-64-v3
; CHECK: @llvm.sqrt.v4f32
; CHECK: @llvm.smax.v4i32
; CHECK: @llvm.abs.v4i32
; CHECK: i1 false

define void @root(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load float, ptr %a
  %a.1 = getelementptr inbounds float, ptr %a, i64 1
  %a1 = load float, ptr %a.1
  %a.2 = getelementptr inbounds float, ptr %a, i64 2
  %a2 = load float, ptr %a.2
  %a.3 = getelementptr inbounds float, ptr %a, i64 3
  %a3 = load float, ptr %a.3
  %r0 = call float @llvm.sqrt.f32(float %a0)
  %r1 = call float @llvm.sqrt.f32(float %a1)
  %r2 = call float @llvm.sqrt.f32(float %a2)
  %r3 = call float @llvm.sqrt.f32(float %a3)
  store float %r0, ptr %o
  %o.1 = getelementptr inbounds float, ptr %o, i64 1
  store float %r1, ptr %o.1
  %o.2 = getelementptr inbounds float, ptr %o, i64 2
  store float %r2, ptr %o.2
  %o.3 = getelementptr inbounds float, ptr %o, i64 3
  store float %r3, ptr %o.3
  ret void
}

define void @max(ptr noalias %o, ptr %a, ptr %b) {
  %a0 = load i32, ptr %a
  %a.1 = getelementptr inbounds i32, ptr %a, i64 1
  %a1 = load i32, ptr %a.1
  %a.2 = getelementptr inbounds i32, ptr %a, i64 2
  %a2 = load i32, ptr %a.2
  %a.3 = getelementptr inbounds i32, ptr %a, i64 3
  %a3 = load i32, ptr %a.3
  %c0 = icmp sgt i32 %a0, -9
  %m0 = select i1 %c0, i32 %a0, i32 -9
  %r0 = call i32 @llvm.abs.i32(i32 %m0, i1 true)
  %c1 = icmp sgt i32 %a1, -9
  %m1 = select i1 %c1, i32 %a1, i32 -9
  %r1 = call i32 @llvm.abs.i32(i32 %m1, i1 false)
  %c2 = icmp sgt i32 %a2, -9
  %m2 = select i1 %c2, i32 %a2, i32 -9
  %r2 = call i32 @llvm.abs.i32(i32 %m2, i1 true)
  %c3 = icmp sgt i32 %a3, -9
  %m3 = select i1 %c3, i32 %a3, i32 -9
  %r3 = call i32 @llvm.abs.i32(i32 %m3, i1 false)
  store i32 %r0, ptr %o
  %o.1 = getelementptr inbounds i32, ptr %o, i64 1
  store i32 %r1, ptr %o.1
  %o.2 = getelementptr inbounds i32, ptr %o, i64 2
  store i32 %r2, ptr %o.2
  %o.3 = getelementptr inbounds i32, ptr %o, i64 3
  store i32 %r3, ptr %o.3
  ret void
}
