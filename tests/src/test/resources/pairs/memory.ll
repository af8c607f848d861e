; Aliasing by metadata and attributes, volatile and atomic accesses, and linked structures.

@count = internal global i32 0
@fixed = internal global i32 5
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!7 = distinct !{!7}
!8 = distinct !{!8, !7}
!9 = !{!8}
!10 = !{}

define i32 @src.ok.forwarded_by_type(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %p, !tbaa !4
  store float 2.0, ptr %q, !tbaa !5
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

define i32 @tgt.ok.forwarded_by_type(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %p, !tbaa !4
  store float 2.0, ptr %q, !tbaa !5
  ret i32 1
}

define i32 @src.wrong.forwarded_over_char(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %p, !tbaa !4
  store i8 2, ptr %q, !tbaa !6
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

define i32 @tgt.wrong.forwarded_over_char(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %p, !tbaa !4
  store i8 2, ptr %q, !tbaa !6
  ret i32 1
}

define i32 @src.wrong.stale_type(ptr noundef %p, ptr noundef %q) {
  store float 2.0, ptr %q, !tbaa !5
  %v = load i32, ptr %p, !tbaa !6
  ret i32 %v
}

define i32 @tgt.wrong.stale_type(ptr noundef %p, ptr noundef %q) {
  store float 2.0, ptr %q, !tbaa !5
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

define i32 @src.ok.forwarded_by_scope(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %p, !alias.scope !9
  store i32 2, ptr %q, !noalias !9
  %v = load i32, ptr %p, !alias.scope !9
  ret i32 %v
}

define i32 @tgt.ok.forwarded_by_scope(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret i32 1
}

define i32 @src.wrong.scope_invented(ptr noundef %p, ptr noundef %q) {
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt.wrong.scope_invented(ptr noundef %p, ptr noundef %q) {
  store i32 2, ptr %q, !noalias !9
  %v = load i32, ptr %p, !alias.scope !9
  ret i32 %v
}

define i32 @src.ok.forwarded_by_noalias(ptr noalias noundef %p, ptr noundef %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt.ok.forwarded_by_noalias(ptr noalias noundef %p, ptr noundef %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret i32 1
}

define void @src.wrong.noalias_invented(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret void
}

define void @tgt.wrong.noalias_invented(ptr noalias noundef %p, ptr noundef %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret void
}

define i1 @src.wrong.noalias_pointers_may_be_equal(ptr noalias noundef %p, ptr noalias noundef %q) {
  %r = icmp eq ptr %p, %q
  ret i1 %r
}

define i1 @tgt.wrong.noalias_pointers_may_be_equal(ptr noalias noundef %p, ptr noalias noundef %q) {
  ret i1 false
}

define i32 @src.ok.invariant_load_merged(ptr noundef %p, ptr noundef %q) {
  %a = load i32, ptr %p, !invariant.load !10
  store i32 1, ptr %q
  %b = load i32, ptr %p, !invariant.load !10
  ret i32 %b
}

define i32 @tgt.ok.invariant_load_merged(ptr noundef %p, ptr noundef %q) {
  %a = load i32, ptr %p
  store i32 1, ptr %q
  ret i32 %a
}

define i32 @src.wrong.invariant_load_invented(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %q
  %a = load i32, ptr %p
  ret i32 %a
}

define i32 @tgt.wrong.invariant_load_invented(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %q
  %a = load i32, ptr %p, !invariant.load !10
  ret i32 %a
}

define i32 @src.ok.invariant_load_sunk(ptr noundef %p, ptr noundef %q) {
  %a = load i32, ptr %p, !invariant.load !10
  store i32 1, ptr %q
  ret i32 %a
}

define i32 @tgt.ok.invariant_load_sunk(ptr noundef %p, ptr noundef %q) {
  store i32 1, ptr %q
  %a = load i32, ptr %p, !invariant.load !10
  ret i32 %a
}

define void @src.wrong.volatile_store_merged(ptr noundef %p) {
  store volatile i32 1, ptr %p
  store volatile i32 2, ptr %p
  ret void
}

define void @tgt.wrong.volatile_store_merged(ptr noundef %p) {
  store volatile i32 2, ptr %p
  ret void
}

define void @src.wrong.volatile_load_dropped(ptr noundef %p) {
  %v = load volatile i32, ptr %p
  ret void
}

define void @tgt.wrong.volatile_load_dropped(ptr noundef %p) {
  ret void
}

define i32 @src.wrong.volatile_value_forwarded(ptr noundef %p) {
  store volatile i32 1, ptr %p
  %v = load volatile i32, ptr %p
  ret i32 %v
}

define i32 @tgt.wrong.volatile_value_forwarded(ptr noundef %p) {
  store volatile i32 1, ptr %p
  %v = load volatile i32, ptr %p
  ret i32 1
}

define void @src.ok.plain_store_moved_over_volatile(ptr noalias noundef %p, ptr noundef %q) {
  store i32 1, ptr %p
  %v = load volatile i32, ptr %q
  store i32 2, ptr %p
  ret void
}

define void @tgt.ok.plain_store_moved_over_volatile(ptr noalias noundef %p, ptr noundef %q) {
  %v = load volatile i32, ptr %q
  store i32 2, ptr %p
  ret void
}

define i32 @src.wrong.alignment_raised(ptr noundef %p) {
  %v = load i32, ptr %p, align 2
  ret i32 %v
}

define i32 @tgt.wrong.alignment_raised(ptr noundef %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define void @src.wrong.store_speculated(ptr noundef align 4 dereferenceable(4) %p, i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %b
b:
  ret void
}

define void @tgt.wrong.store_speculated(ptr noundef align 4 dereferenceable(4) %p, i1 noundef %c) {
  %o = load i32, ptr %p
  %v = select i1 %c, i32 1, i32 %o
  store i32 %v, ptr %p
  ret void
}

define void @src.ok.store_speculated_when_writable(ptr noalias noundef writable align 4 dereferenceable(4) %p, i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %b
b:
  ret void
}

define void @tgt.ok.store_speculated_when_writable(ptr noalias noundef writable align 4 dereferenceable(4) %p, i1 noundef %c) {
  %o = load i32, ptr %p
  %v = select i1 %c, i32 1, i32 %o
  store i32 %v, ptr %p
  ret void
}

define void @src.wrong.memmove_becomes_memcpy(ptr noundef %p, ptr noundef %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 16, i1 false)
  ret void
}

define void @tgt.wrong.memmove_becomes_memcpy(ptr noundef %p, ptr noundef %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 16, i1 false)
  ret void
}

define i32 @src.wrong.range_kept_on_speculated_load(ptr noundef align 4 dereferenceable(4) %p, i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  %v = load i32, ptr %p, !noundef !10, !range !{i32 0, i32 100}
  ret i32 %v
b:
  ret i32 0
}

define i32 @tgt.wrong.range_kept_on_speculated_load(ptr noundef align 4 dereferenceable(4) %p, i1 noundef %c) {
  %v = load i32, ptr %p, !noundef !10, !range !{i32 0, i32 100}
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}

define i32 @src.wrong.third_node_of_a_list(ptr noundef %head) {
entry:
  br label %loop
loop:
  %n = phi ptr [ %head, %entry ], [ %next, %loop ]
  %k = phi i32 [ 0, %entry ], [ %k1, %loop ]
  %k1 = add i32 %k, 1
  %next = load ptr, ptr %n
  %end = icmp eq ptr %next, null
  br i1 %end, label %done, label %loop
done:
  ret i32 %k1
}

define i32 @tgt.wrong.third_node_of_a_list(ptr noundef %head) {
  %next = load ptr, ptr %head
  %end = icmp eq ptr %next, null
  %r = select i1 %end, i32 1, i32 2
  ret i32 %r
}

define i32 @src.wrong.internal_counter_assumed_fresh() {
  %v = load i32, ptr @count
  %w = add i32 %v, 1
  store i32 %w, ptr @count
  ret i32 %v
}

define i32 @tgt.wrong.internal_counter_assumed_fresh() {
  store i32 1, ptr @count
  ret i32 0
}

define i32 @src.ok.unwritten_internal_folded() {
  %v = load i32, ptr @fixed
  ret i32 %v
}

define i32 @tgt.ok.unwritten_internal_folded() {
  ret i32 5
}

define void @src.ok.pointer_copied_as_integer(ptr noundef %p, ptr noundef %q) {
  %v = load ptr, ptr %p
  store ptr %v, ptr %q
  ret void
}

define void @tgt.ok.pointer_copied_as_integer(ptr noundef %p, ptr noundef %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 8, i1 false)
  ret void
}

define i32 @src.wrong.exchange_drops_its_store(ptr noundef %p, i32 noundef %v) {
  %o = atomicrmw or ptr %p, i32 %v seq_cst
  ret i32 %o
}

define i32 @tgt.wrong.exchange_drops_its_store(ptr noundef %p, i32 noundef %v) {
  %o = load atomic i32, ptr %p seq_cst, align 4
  ret i32 %o
}

define i32 @src.wrong.lifetime_ends_early(i32 noundef %x) {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 %x, ptr %a
  %v = load i32, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %v
}

define i32 @tgt.wrong.lifetime_ends_early(i32 noundef %x) {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 %x, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  %v = load i32, ptr %a
  ret i32 %v
}

define void @src.ok.result_slot_is_aligned(ptr sret(double) %out) {
  store double 1.0, ptr %out, align 1
  ret void
}

define void @tgt.ok.result_slot_is_aligned(ptr sret(double) %out) {
  store double 1.0, ptr %out, align 8
  ret void
}

define void @src.wrong.volatile_retyped_elsewhere(ptr noundef %p, ptr noundef %q) {
  store volatile float 0.0, ptr %p
  store i32 0, ptr %q
  ret void
}

define void @tgt.wrong.volatile_retyped_elsewhere(ptr noundef %p, ptr noundef %q) {
  store volatile i32 0, ptr %q
  store i32 0, ptr %p
  ret void
}
