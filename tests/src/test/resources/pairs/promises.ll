; Attributes that a target adds for its callers to rely on, and how values are passed.

@shared = global ptr null
@number = global i64 0

declare noalias ptr @malloc(i64)
declare void @free(ptr)
declare void @unknown()
declare void @takes(ptr)
declare void @takes_byte(i8)
declare void @takes_signed_byte(i8 signext)
declare ptr @gives()
declare void @harmless() nofree nosync nocallback
declare i32 @reads(ptr) memory(read)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @vouches() nofree nosync norecurse {
  call void @unknown()
  ret void
}

define void @unlocks(ptr %p) {
  store atomic i32 0, ptr %p release, align 4
  ret void
}

define void @src.wrong.promise_nofree(ptr noundef %p) {
  call void @free(ptr %p)
  ret void
}

define void @tgt.wrong.promise_nofree(ptr noundef %p) nofree {
  call void @free(ptr %p)
  ret void
}

define void @src.wrong.promise_nofree_with_unknown_callee(ptr noundef %p) {
  call void @unknown()
  ret void
}

define void @tgt.wrong.promise_nofree_with_unknown_callee(ptr noundef %p) nofree {
  call void @unknown()
  ret void
}

define void @src.wrong.promise_nofree_argument(ptr noundef %p) {
  call void @free(ptr %p)
  ret void
}

define void @tgt.wrong.promise_nofree_argument(ptr noundef nofree %p) {
  call void @free(ptr %p)
  ret void
}

define void @src.wrong.promise_nofree_argument_passed_on(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.wrong.promise_nofree_argument_passed_on(ptr noundef nofree %p) {
  call void @takes(ptr %p)
  ret void
}

define void @src.wrong.promise_nofree_call(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.wrong.promise_nofree_call(ptr noundef %p) {
  call void @takes(ptr %p) nofree
  ret void
}

define void @src.ok.nofree_of_its_own_block() {
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  ret void
}

define void @tgt.ok.nofree_of_its_own_block() nofree {
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  ret void
}

define void @src.ok.nofree_argument_with_an_alias(ptr %p, ptr noundef %q) {
  call void @free(ptr %q)
  ret void
}

define void @tgt.ok.nofree_argument_with_an_alias(ptr nofree %p, ptr noundef %q) {
  call void @free(ptr %q)
  ret void
}

define i32 @src.ok.nofree_broken_by_the_source(ptr noundef nonnull %p, i1 %c) nofree {
  br i1 %c, label %frees, label %keeps
frees:
  call void @free(ptr %p)
  ret i32 1
keeps:
  ret i32 0
}

define i32 @tgt.ok.nofree_broken_by_the_source(ptr noundef nonnull %p, i1 %c) nofree {
  ret i32 0
}

define void @src.wrong.promise_nosync(ptr noundef %p) {
  store atomic i32 0, ptr %p release, align 4
  ret void
}

define void @tgt.wrong.promise_nosync(ptr noundef %p) nosync {
  store atomic i32 0, ptr %p release, align 4
  ret void
}

define void @src.wrong.promise_nosync_in_a_callee(ptr noundef %p) {
  call void @unlocks(ptr %p)
  ret void
}

define void @tgt.wrong.promise_nosync_in_a_callee(ptr noundef %p) nosync {
  call void @unlocks(ptr %p)
  ret void
}

define void @src.wrong.promise_nosync_with_fence(ptr noundef %p) {
  fence seq_cst
  ret void
}

define void @tgt.wrong.promise_nosync_with_fence(ptr noundef %p) nosync {
  fence seq_cst
  ret void
}

define void @src.wrong.promise_nosync_with_volatile_fill(ptr noundef %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 true)
  ret void
}

define void @tgt.wrong.promise_nosync_with_volatile_fill(ptr noundef %p) nosync {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 true)
  ret void
}

define void @src.wrong.promise_nosync_with_unknown_callee(ptr noundef %p) {
  call void @unknown()
  ret void
}

define void @tgt.wrong.promise_nosync_with_unknown_callee(ptr noundef %p) nosync {
  call void @unknown()
  ret void
}

define void @src.ok.nosync_when_relaxed(ptr noundef %p) {
  store atomic i32 0, ptr %p monotonic, align 4
  fence syncscope("singlethread") seq_cst
  ret void
}

define void @tgt.ok.nosync_when_relaxed(ptr noundef %p) nosync {
  store atomic i32 0, ptr %p monotonic, align 4
  fence syncscope("singlethread") seq_cst
  ret void
}

define i32 @src.ok.nosync_on_a_local() {
  %p = alloca i32
  store atomic i32 1, ptr %p seq_cst, align 4
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt.ok.nosync_on_a_local() nosync {
  %p = alloca i32
  store atomic i32 1, ptr %p seq_cst, align 4
  %v = load i32, ptr %p
  ret i32 %v
}

define void @src.ok.nosync_when_never_reached(ptr noundef %p) {
  %no = icmp ne ptr %p, %p
  br i1 %no, label %never, label %end
never:
  fence seq_cst
  br label %end
end:
  ret void
}

define void @tgt.ok.nosync_when_never_reached(ptr noundef %p) nosync {
  %no = icmp ne ptr %p, %p
  br i1 %no, label %never, label %end
never:
  fence seq_cst
  br label %end
end:
  ret void
}

define i8 @src.wrong.promise_norecurse(i8 noundef %n) {
  %done = icmp eq i8 %n, 0
  br i1 %done, label %end, label %more
more:
  %m = lshr i8 %n, 1
  %r = call i8 @src.wrong.promise_norecurse(i8 %m)
  ret i8 %r
end:
  ret i8 0
}

define i8 @tgt.wrong.promise_norecurse(i8 noundef %n) norecurse {
  %done = icmp eq i8 %n, 0
  br i1 %done, label %end, label %more
more:
  %m = lshr i8 %n, 1
  %r = call i8 @tgt.wrong.promise_norecurse(i8 %m)
  ret i8 %r
end:
  ret i8 0
}

define void @src.wrong.promise_norecurse_with_unknown_callee(ptr noundef %p) {
  call void @unknown()
  ret void
}

define void @tgt.wrong.promise_norecurse_with_unknown_callee(ptr noundef %p) norecurse {
  call void @unknown()
  ret void
}

define void @src.ok.promises_of_callees(ptr noundef %p) {
  call void @harmless()
  call void @vouches()
  ret void
}

define void @tgt.ok.promises_of_callees(ptr noundef %p) nofree nosync norecurse {
  call void @harmless()
  call void @vouches()
  ret void
}

define void @src.ok.promises_of_an_inlined_callee(ptr noundef %p) {
  call void @vouches()
  ret void
}

define void @tgt.ok.promises_of_an_inlined_callee(ptr noundef %p) nofree nosync norecurse {
  call void @unknown()
  ret void
}

define i32 @src.ok.promises_implied_by_reading(ptr %p) {
  %v = call i32 @reads(ptr %p)
  ret i32 %v
}

define i32 @tgt.ok.promises_implied_by_reading(ptr %p) nofree nosync {
  %v = call i32 @reads(ptr %p)
  ret i32 %v
}

define void @src.ok.promises_dropped(ptr noundef %p) nofree nosync norecurse {
  call void @unknown()
  ret void
}

define void @tgt.ok.promises_dropped(ptr noundef %p) {
  call void @unknown()
  ret void
}

define ptr @src.wrong.promise_noalias_argument_returned(ptr noundef %p) {
  ret ptr %p
}

define noalias ptr @tgt.wrong.promise_noalias_argument_returned(ptr noundef %p) {
  ret ptr %p
}

define ptr @src.wrong.promise_noalias_global_returned(ptr noundef %p) {
  ret ptr @number
}

define noalias ptr @tgt.wrong.promise_noalias_global_returned(ptr noundef %p) {
  ret ptr @number
}

define ptr @src.wrong.promise_noalias_unknown_result(ptr noundef %p) {
  %b = call ptr @gives()
  ret ptr %b
}

define noalias ptr @tgt.wrong.promise_noalias_unknown_result(ptr noundef %p) {
  %b = call ptr @gives()
  ret ptr %b
}

define ptr @src.wrong.promise_noalias_block_stored(ptr noundef %p) {
  %b = call ptr @malloc(i64 4)
  store ptr %b, ptr @shared
  ret ptr %b
}

define noalias ptr @tgt.wrong.promise_noalias_block_stored(ptr noundef %p) {
  %b = call ptr @malloc(i64 4)
  store ptr %b, ptr @shared
  ret ptr %b
}

define ptr @src.wrong.promise_noalias_block_passed(ptr noundef %p) {
  %b = call ptr @malloc(i64 4)
  call void @takes(ptr %b)
  ret ptr %b
}

define noalias ptr @tgt.wrong.promise_noalias_block_passed(ptr noundef %p) {
  %b = call ptr @malloc(i64 4)
  call void @takes(ptr %b)
  ret ptr %b
}

define ptr @src.ok.noalias_block(ptr noundef %p) {
  %b = call ptr @malloc(i64 4)
  call void @takes(ptr captures(none) %b)
  ret ptr %b
}

define noalias ptr @tgt.ok.noalias_block(ptr noundef %p) {
  %b = call ptr @malloc(i64 4)
  call void @takes(ptr captures(none) %b)
  ret ptr %b
}

define ptr @src.ok.noalias_result_passed_on(ptr noundef %p) {
  %b = call noalias ptr @gives()
  ret ptr %b
}

define noalias ptr @tgt.ok.noalias_result_passed_on(ptr noundef %p) {
  %b = call noalias ptr @gives()
  ret ptr %b
}

define ptr @src.ok.noalias_null(ptr noundef %p) {
  ret ptr null
}

define noalias ptr @tgt.ok.noalias_null(ptr noundef %p) {
  ret ptr null
}

define i32 @src.wrong.promise_address_returned(ptr noundef %p, ptr noundef %q) {
  %e = getelementptr i8, ptr %p, i64 4
  %a = ptrtoint ptr %e to i64
  %low = trunc i64 %a to i32
  ret i32 %low
}

define i32 @tgt.wrong.promise_address_returned(ptr noundef captures(none) %p, ptr noundef %q) {
  %e = getelementptr i8, ptr %p, i64 4
  %a = ptrtoint ptr %e to i64
  %low = trunc i64 %a to i32
  ret i32 %low
}

define void @src.wrong.promise_address_stored(ptr noundef %p, ptr noundef %q) {
  %a = ptrtoint ptr %p to i64
  store i64 %a, ptr @number
  ret void
}

define void @tgt.wrong.promise_address_stored(ptr noundef captures(none) %p, ptr noundef %q) {
  %a = ptrtoint ptr %p to i64
  store i64 %a, ptr @number
  ret void
}

define i1 @src.wrong.promise_address_compared(ptr noundef %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  ret i1 %same
}

define i1 @tgt.wrong.promise_address_compared(ptr noundef captures(address_is_null) %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  ret i1 %same
}

define i1 @src.wrong.promise_address_is_null(ptr noundef %p, ptr noundef %q) {
  %null = icmp eq ptr %p, null
  ret i1 %null
}

define i1 @tgt.wrong.promise_address_is_null(ptr noundef captures(none) %p, ptr noundef %q) {
  %null = icmp eq ptr %p, null
  ret i1 %null
}

define i1 @src.ok.address_is_null(ptr noundef %p, ptr noundef %q) {
  %null = icmp eq ptr %p, null
  ret i1 %null
}

define i1 @tgt.ok.address_is_null(ptr noundef captures(address_is_null) %p, ptr noundef %q) {
  %null = icmp eq ptr %p, null
  ret i1 %null
}

define i1 @src.ok.address_compared_with_itself(ptr noundef %p, i64 noundef %n) {
  %e = getelementptr i8, ptr %p, i64 %n
  %same = icmp eq ptr %p, %e
  ret i1 %same
}

define i1 @tgt.ok.address_compared_with_itself(ptr noundef captures(none) %p, i64 noundef %n) {
  %e = getelementptr i8, ptr %p, i64 %n
  %same = icmp eq ptr %p, %e
  ret i1 %same
}

define void @src.ok.address_in_a_local(ptr noundef %p, ptr noundef %q) {
  %slot = alloca i64
  %a = ptrtoint ptr %p to i64
  store i64 %a, ptr %slot
  ret void
}

define void @tgt.ok.address_in_a_local(ptr noundef captures(none) %p, ptr noundef %q) {
  %slot = alloca i64
  %a = ptrtoint ptr %p to i64
  store i64 %a, ptr %slot
  ret void
}

define i2 @src.ok.address_bits_known_by_alignment(ptr noundef align 4 %p) {
  %a = ptrtoint ptr %p to i64
  %low = trunc i64 %a to i2
  ret i2 %low
}

define i2 @tgt.ok.address_bits_known_by_alignment(ptr noundef align 4 captures(none) %p) {
  %a = ptrtoint ptr %p to i64
  %low = trunc i64 %a to i2
  ret i2 %low
}

define void @src.wrong.abi_extension_dropped(i8 noundef %x) {
  call void @takes_byte(i8 signext %x)
  ret void
}

define void @tgt.wrong.abi_extension_dropped(i8 noundef %x) {
  call void @takes_byte(i8 %x)
  ret void
}

define void @src.wrong.abi_extension_changed(i8 noundef %x) {
  call void @takes_byte(i8 signext %x)
  ret void
}

define void @tgt.wrong.abi_extension_changed(i8 noundef %x) {
  call void @takes_byte(i8 zeroext %x)
  ret void
}

define void @src.wrong.abi_copy_dropped(ptr noundef %p) {
  call void @takes(ptr byval(i32) %p)
  ret void
}

define void @tgt.wrong.abi_copy_dropped(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @src.ok.extension_on_the_declaration(i8 noundef %x) {
  call void @takes_signed_byte(i8 signext %x)
  ret void
}

define void @tgt.ok.extension_on_the_declaration(i8 noundef %x) {
  call void @takes_signed_byte(i8 %x)
  ret void
}

define void @src.ok.extension_added_to_a_call(i8 noundef %x) {
  call void @takes_byte(i8 %x)
  ret void
}

define void @tgt.ok.extension_added_to_a_call(i8 noundef %x) {
  call void @takes_byte(i8 zeroext %x)
  ret void
}

define signext i8 @src.wrong.abi_result_not_extended(i8 %x) {
  ret i8 %x
}

define i8 @tgt.wrong.abi_result_not_extended(i8 %x) {
  ret i8 %x
}

define i8 @src.wrong.abi_parameter_taken_as_extended(i8 %x) {
  ret i8 %x
}

define i8 @tgt.wrong.abi_parameter_taken_as_extended(i8 zeroext %x) {
  ret i8 %x
}

define i8 @src.ok.parameter_no_longer_taken_as_extended(i8 zeroext %x) {
  ret i8 %x
}

define i8 @tgt.ok.parameter_no_longer_taken_as_extended(i8 %x) {
  ret i8 %x
}

; Poison or undef is not the argument, so the source already breaks its promise there.
define i8 @src.ok.returned_poison_refined(i8 noundef returned %x) {
  %up = add nuw i8 %x, 1
  %last = icmp eq i8 %x, -1
  %r = select i1 %last, i8 %up, i8 %x
  ret i8 %r
}

define i8 @tgt.ok.returned_poison_refined(i8 noundef returned %x) {
  %last = icmp eq i8 %x, -1
  %r = select i1 %last, i8 0, i8 %x
  ret i8 %r
}

define i8 @src.ok.returned_undef_refined(i8 noundef returned %x) {
  %none = icmp eq i8 %x, 0
  %r = select i1 %none, i8 undef, i8 %x
  ret i8 %r
}

define i8 @tgt.ok.returned_undef_refined(i8 noundef returned %x) {
  %none = icmp eq i8 %x, 0
  %r = select i1 %none, i8 7, i8 %x
  ret i8 %r
}

define ptr @src.ok.returned_added_to_a_poisoned_argument(ptr nonnull %p) {
  ret ptr %p
}

define ptr @tgt.ok.returned_added_to_a_poisoned_argument(ptr nonnull returned %p) {
  ret ptr %p
}

define i8 @src.wrong.returned_added_to_a_poison_result(i8 noundef %x) {
  %up = add nuw i8 %x, 1
  %r = sub i8 %up, 1
  ret i8 %r
}

define i8 @tgt.wrong.returned_added_to_a_poison_result(i8 noundef returned %x) {
  %up = add nuw i8 %x, 1
  %r = sub i8 %up, 1
  ret i8 %r
}
