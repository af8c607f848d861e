; What atomics and fences promise to other threads.

define void @src.wrong.ordering_release_weakened(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p release, align 4
  ret void
}

define void @tgt.wrong.ordering_release_weakened(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define i32 @src.wrong.ordering_seq_cst_weakened(ptr noundef %p, ptr noundef %q) {
  %v = load atomic i32, ptr %p seq_cst, align 4
  ret i32 %v
}

define i32 @tgt.wrong.ordering_seq_cst_weakened(ptr noundef %p, ptr noundef %q) {
  %v = load atomic i32, ptr %p acquire, align 4
  ret i32 %v
}

define i32 @src.wrong.ordering_made_plain(ptr noundef %p, ptr noundef %q) {
  %v = load atomic i32, ptr %p unordered, align 4
  ret i32 %v
}

define i32 @tgt.wrong.ordering_made_plain(ptr noundef %p, ptr noundef %q) {
  %v = load i32, ptr %p
  ret i32 %v
}

define void @src.wrong.ordering_scope_narrowed(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p release, align 4
  ret void
}

define void @tgt.wrong.ordering_scope_narrowed(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p syncscope("singlethread") release, align 4
  ret void
}

define i32 @src.wrong.ordering_update_split(ptr noundef %p, ptr noundef %q) {
  %v = atomicrmw add ptr %p, i32 1 monotonic
  ret i32 %v
}

define i32 @tgt.wrong.ordering_update_split(ptr noundef %p, ptr noundef %q) {
  %v = load i32, ptr %p
  %n = add i32 %v, 1
  store i32 %n, ptr %p
  ret i32 %v
}

define void @src.wrong.ordering_store_sunk(ptr noundef %p, ptr noundef %q) {
  %d = getelementptr i32, ptr %p, i64 1
  store i32 7, ptr %d
  store atomic i32 1, ptr %p release, align 4
  ret void
}

define void @tgt.wrong.ordering_store_sunk(ptr noundef %p, ptr noundef %q) {
  %d = getelementptr i32, ptr %p, i64 1
  store atomic i32 1, ptr %p release, align 4
  store i32 7, ptr %d
  ret void
}

define i32 @src.wrong.ordering_load_hoisted(ptr noundef %p, ptr noundef %q) {
  %flag = load atomic i32, ptr %p acquire, align 4
  %v = load i32, ptr %q
  ret i32 %v
}

define i32 @tgt.wrong.ordering_load_hoisted(ptr noundef %p, ptr noundef %q) {
  %v = load i32, ptr %q
  %flag = load atomic i32, ptr %p acquire, align 4
  ret i32 %v
}

define void @src.wrong.ordering_fence_dropped(ptr noundef %p, ptr noundef %q) {
  fence release
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define void @tgt.wrong.ordering_fence_dropped(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define void @src.ok.strengthened(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define void @tgt.ok.strengthened(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p seq_cst, align 4
  ret void
}

define void @src.ok.store_hoisted_above_release(ptr noundef %p, ptr noundef %q) {
  %d = getelementptr i32, ptr %p, i64 1
  store atomic i32 1, ptr %p release, align 4
  store i32 7, ptr %d
  ret void
}

define void @tgt.ok.store_hoisted_above_release(ptr noundef %p, ptr noundef %q) {
  %d = getelementptr i32, ptr %p, i64 1
  store i32 7, ptr %d
  store atomic i32 1, ptr %p release, align 4
  ret void
}

define i32 @src.ok.load_sunk_below_acquire(ptr noundef %p, ptr noundef %q) {
  %v = load i32, ptr %q
  %flag = load atomic i32, ptr %p acquire, align 4
  ret i32 %v
}

define i32 @tgt.ok.load_sunk_below_acquire(ptr noundef %p, ptr noundef %q) {
  %flag = load atomic i32, ptr %p acquire, align 4
  %v = load i32, ptr %q
  ret i32 %v
}

define void @src.ok.fences_merged(ptr noundef %p, ptr noundef %q) {
  fence acquire
  fence seq_cst
  fence release
  ret void
}

define void @tgt.ok.fences_merged(ptr noundef %p, ptr noundef %q) {
  fence seq_cst
  ret void
}

define void @src.ok.release_as_fence(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p release, align 4
  ret void
}

define void @tgt.ok.release_as_fence(ptr noundef %p, ptr noundef %q) {
  fence release
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define void @src.ok.exchange_as_store(ptr noundef %p, ptr noundef %q) {
  %v = atomicrmw xchg ptr %p, i32 1 release
  ret void
}

define void @tgt.ok.exchange_as_store(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p release, align 4
  ret void
}

define void @src.ok.unordered_overwritten(ptr noundef %p, ptr noundef %q) {
  store atomic i32 1, ptr %p unordered, align 4
  store i32 2, ptr %p
  ret void
}

define void @tgt.ok.unordered_overwritten(ptr noundef %p, ptr noundef %q) {
  store i32 2, ptr %p
  ret void
}

define i32 @src.ok.local_atomic(ptr noundef %p, ptr noundef %q) {
  %a = alloca i32
  store atomic i32 1, ptr %a seq_cst, align 4
  %v = load atomic i32, ptr %a seq_cst, align 4
  ret i32 %v
}

define i32 @tgt.ok.local_atomic(ptr noundef %p, ptr noundef %q) {
  ret i32 1
}
