; Every instruction but those for exceptions, with its flags.
define i32 @arithmetic(i32 %a, <2 x float> %v, ptr %p) {
entry:
  %0 = add nuw nsw i32 %a, 1
  %1 = sdiv exact i32 %0, u0x10
  %"x y" = or disjoint i32 %1, %a
  %n = fneg nnan nsz <2 x float> %v
  %f = frem fast <2 x float> %n, <float 1.5, float 2.0e+10>
  %c = fcmp ninf uno <2 x float> %f, zeroinitializer
  %s = select reassoc <2 x i1> %c, <2 x float> %n, <2 x float> poison
  %e = extractelement <2 x float> %s, i8 1
  %i = insertelement <2 x float> undef, float %e, i64 0
  %m = shufflevector <2 x float> %i, <2 x float> %v, <3 x i32> <i32 3, i32 poison, i32 0>
  %w = fptosi float %e to i64
  %t = trunc nuw i64 %w to i7
  %z = zext nneg i7 %t to i32
  %u = ptrtoaddr ptr %p to i64
  %b = icmp samesign ult i32 %z, %"x y"
  %k = freeze i1 %b
  %g = insertvalue { i1, [2 x i32] } poison, i32 %z, 1, 0
  %h = extractvalue { i1, [2 x i32] } %g, 1
  br i1 %k, label %loop, label %2, !prof !0

loop:
  %j = phi i32 [ 0, %entry ], [ %j, %loop ], [ %j, %loop ]
  switch i32 %j, label %loop [
    i32 -1, label %loop
    i32 7, label %2
  ], !llvm.loop !1

2:
  indirectbr ptr %p, [label %dead]

dead:
  unreachable
}

define void @memory(ptr %p, i64 %n, ...) {
  %a = alloca [4 x i16], i64 %n, align 32
  %s = alloca <vscale x 2 x i32>
  call void @llvm.lifetime.start.p0(ptr %s)
  %q = getelementptr nusw [4 x i16], ptr %a, i64 1, i8 2
  %v = getelementptr i8, ptr %p, <2 x i64> <i64 0, i64 1>
  %l = load volatile i16, ptr %q, align 1, !range !2, !noundef !{}
  store atomic i16 %l, ptr %p syncscope("singlethread") release, align 2
  %x = cmpxchg weak volatile ptr %p, i32 0, i32 1 acq_rel monotonic
  %r = atomicrmw fmax ptr %p, float 1.0 seq_cst
  fence acquire
  %d = va_arg ptr %p, double
  %y = notail call afn double %p(double inreg %d) nounwind [ "deopt"(i32 1) ]
  callbr void asm sideeffect "", "!i"() to label %on [label %off]

on:
  musttail call void (ptr, i64, ...) @memory(ptr %p, i64 %n, ...)
  ret void

off:
  ret void
}

!0 = !{!"branch_weights", i32 3, i32 1}
!1 = distinct !{!1, !{!"llvm.loop.mustprogress"}}
!2 = !{i16 0, i16 9, i16 20, i16 30}
