; Intrinsics that touch memory, depend on vscale, or can be undefined. vscale is 2.
; Each function's comment gives its result, or the kind of undefined behaviour.
@four = global [4 x i32] [i32 10, i32 11, i32 12, i32 13], align 16
@table = constant [1 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @four to i64), i64 ptrtoint (ptr @table to i64)) to i32)]

; => <3 x i32> <i32 12, i32 13, i32 7>
define <3 x i32> @masked_load_stops_at_the_end() {
  %r = call <3 x i32> @llvm.masked.load(ptr align 4 getelementptr (i32, ptr @four, i64 2), <3 x i1> <i1 1, i1 1, i1 0>, <3 x i32> splat (i32 7))
  ret <3 x i32> %r
}
; => out-of-bounds
define <3 x i32> @masked_load_past_the_end() {
  %r = call <3 x i32> @llvm.masked.load(ptr align 4 getelementptr (i32, ptr @four, i64 2), <3 x i1> <i1 0, i1 0, i1 1>, <3 x i32> splat (i32 7))
  ret <3 x i32> %r
}
; => poison
define void @masked_store_with_poison_mask() {
  call void @llvm.masked.store(<2 x i32> zeroinitializer, ptr align 4 @four, <2 x i1> <i1 1, i1 poison>)
  ret void
}
; => <2 x i32> <i32 7, i32 10>
define <2 x i32> @gather_skips_null() {
  %r = call <2 x i32> @llvm.masked.gather(<2 x ptr> align 4 <ptr null, ptr @four>, <2 x i1> <i1 0, i1 1>, <2 x i32> splat (i32 7))
  ret <2 x i32> %r
}
; => i32 2
define i32 @scatter_writes_the_last_lane_last() {
  call void @llvm.masked.scatter(<2 x i32> <i32 1, i32 2>, <2 x ptr> align 4 <ptr @four, ptr @four>, <2 x i1> splat (i1 1))
  %r = load i32, ptr @four
  ret i32 %r
}
; => <4 x i32> <i32 2, i32 0, i32 4, i32 12>
define <4 x i32> @compress_then_expand() {
  call void @llvm.masked.compressstore(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr @four, <4 x i1> <i1 0, i1 1, i1 0, i1 1>)
  %r = call <4 x i32> @llvm.masked.expandload(ptr @four, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, <4 x i32> zeroinitializer)
  ret <4 x i32> %r
}
; => <4 x i32> <i32 poison, i32 3, i32 2, i32 poison>
define <4 x i32> @predicated_division_skips_zero() {
  %r = call <4 x i32> @llvm.vp.udiv.v4i32(<4 x i32> splat (i32 6), <4 x i32> <i32 0, i32 2, i32 3, i32 0>, <4 x i1> <i1 0, i1 1, i1 1, i1 1>, i32 3)
  ret <4 x i32> %r
}
; => division
define <4 x i32> @predicated_division_by_zero() {
  %r = call <4 x i32> @llvm.vp.udiv.v4i32(<4 x i32> splat (i32 6), <4 x i32> <i32 0, i32 2, i32 3, i32 0>, <4 x i1> <i1 0, i1 1, i1 1, i1 1>, i32 4)
  ret <4 x i32> %r
}
; => i32 28
define i32 @scalable_steps() {
  %steps = call <vscale x 4 x i32> @llvm.stepvector()
  %r = call i32 @llvm.vector.reduce.add(<vscale x 4 x i32> %steps)
  ret i32 %r
}
; => i32 33
define i32 @scalable_tail() {
  %mask = call <vscale x 4 x i1> @llvm.get.active.lane.mask(i64 5, i64 8)
  %lanes = call <vscale x 4 x i32> @llvm.masked.load(ptr align 4 @four, <vscale x 4 x i1> %mask, <vscale x 4 x i32> zeroinitializer)
  %r = call i32 @llvm.vector.reduce.add(<vscale x 4 x i32> %lanes)
  ret i32 %r
}
; => i1 poison
define i1 @vscale_too_large() {
  %r = call i1 @llvm.vscale()
  ret i1 %r
}
; => void
define void @true_assumptions() {
  call void @llvm.assume(i1 true) ["align"(ptr @four, i64 16), "dereferenceable"(ptr @four, i64 16), "nonnull"(ptr @four)]
  ret void
}
; => broken-promise
define void @false_assumption() {
  call void @llvm.assume(i1 false)
  ret void
}
; => broken-promise
define void @false_alignment() {
  call void @llvm.assume(i1 true) ["align"(ptr @four, i64 16, i64 4)]
  ret void
}
; => broken-promise
define void @false_size() {
  call void @llvm.assume(i1 true) ["dereferenceable"(ptr @four, i64 17)]
  ret void
}
; => void
define void @empty_copy_of_null() {
  call void @llvm.memcpy(ptr null, ptr null, i64 0, i1 false)
  ret void
}
; => i32 11
define i32 @overlapping_move() {
  call void @llvm.memmove(ptr getelementptr (i32, ptr @four, i64 1), ptr @four, i64 12, i1 false)
  %r = load i32, ptr getelementptr (i32, ptr @four, i64 2)
  ret i32 %r
}
; => overlap
define void @overlapping_copy() {
  call void @llvm.memcpy(ptr getelementptr (i32, ptr @four, i64 1), ptr @four, i64 12, i1 false)
  ret void
}
; => i32 12
define i32 @masked_pointer_keeps_its_object() {
  %p = call ptr @llvm.ptrmask(ptr getelementptr (i8, ptr @four, i64 11), i64 -8)
  %r = load i32, ptr %p
  ret i32 %r
}
; => i32 10
define i32 @relative_table() {
  %p = call ptr @llvm.load.relative(ptr @table, i32 0)
  %r = load i32, ptr %p
  ret i32 %r
}
; => lifetime
define void @restored_stack() {
  %count = load i32, ptr @four
  %saved = call ptr @llvm.stacksave()
  %p = alloca i8, i32 %count
  call void @llvm.stackrestore(ptr %saved)
  store i8 0, ptr %p
  ret void
}
; => i32 5
define i32 @assembly_that_hides_a_value() {
  %r = call i32 asm sideeffect "# nothing", "=r,0,~{memory}"(i32 5)
  ret i32 %r
}
; => unsupported
define i32 @assembly_with_an_untied_output() {
  %r = call i32 asm "", "=r,r"(i32 5)
  ret i32 %r
}
; => unsupported
define double @directed_rounding() strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double 1.0, double 0.1, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret double %r
}
