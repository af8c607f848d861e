; Unknown callees: what they may read, write, keep and do instead of returning.

@g = global i32 0
@text = private unnamed_addr constant [4 x i8] c"hi\0A\00"
@bare = private unnamed_addr constant [3 x i8] c"hi\00"
@other = private unnamed_addr constant [3 x i8] c"ho\00"
declare void @any()
declare void @use(ptr)
declare void @useint(i32)
declare void @peek(ptr readonly captures(none))
declare void @fill(ptr captures(none)) nounwind willreturn memory(argmem: write)
declare void @copy(ptr byval([8 x i8]))
declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @total(i32) nounwind willreturn speculatable memory(none)
declare i32 @reader() nounwind willreturn memory(read)
declare i32 @next()
declare ptr @same(ptr)
declare void @throws() willreturn memory(none)
declare i32 @personality(...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define i32 @src.wrong.load_forwarded_over_call() {
  store i32 1, ptr @g
  call void @any()
  %v = load i32, ptr @g
  ret i32 %v
}

define i32 @tgt.wrong.load_forwarded_over_call() {
  store i32 1, ptr @g
  call void @any()
  ret i32 1
}

define void @src.wrong.store_sunk_past_call(ptr noundef %p) {
  store i32 1, ptr %p
  call void @any()
  store i32 2, ptr %p
  ret void
}

define void @tgt.wrong.store_sunk_past_call(ptr noundef %p) {
  call void @any()
  store i32 2, ptr %p
  ret void
}

define void @src.ok.noalias_store_sunk_past_call(ptr noalias noundef %p) {
  store i32 1, ptr %p
  call void @any() nounwind
  store i32 2, ptr %p
  ret void
}

define void @tgt.ok.noalias_store_sunk_past_call(ptr noalias noundef %p) {
  call void @any() nounwind
  store i32 2, ptr %p
  ret void
}

define void @src.wrong.store_sunk_past_unwinding(ptr noundef %p) {
  store i32 1, ptr %p
  call void @throws()
  store i32 2, ptr %p
  ret void
}

define void @tgt.wrong.store_sunk_past_unwinding(ptr noundef %p) {
  call void @throws()
  store i32 2, ptr %p
  ret void
}

define i32 @src.wrong.escaped_local_forwarded() {
  %a = alloca i32
  call void @use(ptr %a)
  store i32 1, ptr %a
  call void @any()
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.wrong.escaped_local_forwarded() {
  %a = alloca i32
  call void @use(ptr %a)
  store i32 1, ptr %a
  call void @any()
  ret i32 1
}

define i32 @src.ok.uncaptured_local_forwarded() {
  %a = alloca i32
  store i32 0, ptr %a
  call void @peek(ptr %a)
  store i32 1, ptr %a
  call void @any()
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.ok.uncaptured_local_forwarded() {
  %a = alloca i32
  store i32 0, ptr %a
  call void @peek(ptr %a)
  call void @any()
  ret i32 1
}

define i32 @src.wrong.local_escapes_through_memory(ptr noundef %p) {
  %a = alloca i32
  store i32 1, ptr %a
  store ptr %a, ptr %p
  call void @any()
  store ptr null, ptr %p
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.wrong.local_escapes_through_memory(ptr noundef %p) {
  %a = alloca i32
  store i32 1, ptr %a
  store ptr %a, ptr %p
  call void @any()
  store ptr null, ptr %p
  ret i32 1
}

define i32 @src.wrong.result_may_be_the_argument() {
  %a = alloca i32
  %q = call ptr @same(ptr %a)
  store i32 1, ptr %a
  store i32 2, ptr %q
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.wrong.result_may_be_the_argument() {
  %a = alloca i32
  %q = call ptr @same(ptr %a)
  store i32 1, ptr %a
  store i32 2, ptr %q
  ret i32 1
}

define void @src.ok.call_writes_the_destination_directly(ptr noalias noundef writable align 4 dereferenceable(8) %out) {
  %t = alloca [8 x i8], align 4
  call void @fill(ptr %t)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 8, i1 false)
  ret void
}

define void @tgt.ok.call_writes_the_destination_directly(ptr noalias noundef writable align 4 dereferenceable(8) %out) {
  call void @fill(ptr %out)
  ret void
}

define void @src.ok.byval_copy_forwarded(ptr noundef %p) {
  %t = alloca [8 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %p, i64 8, i1 false)
  call void @copy(ptr byval([8 x i8]) %t)
  ret void
}

define void @tgt.ok.byval_copy_forwarded(ptr noundef %p) {
  call void @copy(ptr byval([8 x i8]) %p)
  ret void
}

define i32 @src.ok.pure_calls_merged_and_dropped(i32 %x, i32 %y) {
  %u = call i32 @pure(i32 %y)
  %a = call i32 @pure(i32 %x)
  call void @any()
  %b = call i32 @pure(i32 %x)
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @tgt.ok.pure_calls_merged_and_dropped(i32 %x, i32 %y) {
  call void @any()
  ret i32 0
}

define i32 @src.wrong.reader_merged_over_store() {
  %a = call i32 @reader()
  store i32 7, ptr @g
  %b = call i32 @reader()
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @tgt.wrong.reader_merged_over_store() {
  store i32 7, ptr @g
  ret i32 0
}

define i32 @src.wrong.calls_merged() {
  %a = call i32 @next()
  %b = call i32 @next()
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt.wrong.calls_merged() {
  %a = call i32 @next()
  %r = add i32 %a, %a
  ret i32 %r
}

define void @src.wrong.calls_swapped() {
  call void @useint(i32 1)
  call void @useint(i32 2)
  ret void
}

define void @tgt.wrong.calls_swapped() {
  call void @useint(i32 2)
  call void @useint(i32 1)
  ret void
}

define i32 @src.wrong.pure_call_speculated(i1 noundef %c, i32 noundef %x) {
  br i1 %c, label %a, label %b
a:
  %v = call i32 @pure(i32 %x)
  ret i32 %v
b:
  ret i32 0
}

define i32 @tgt.wrong.pure_call_speculated(i1 noundef %c, i32 noundef %x) {
  %v = call i32 @pure(i32 %x)
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}

define i32 @src.ok.speculatable_call_speculated(i1 noundef %c, i32 noundef %x) {
  br i1 %c, label %a, label %b
a:
  %v = call i32 @total(i32 %x)
  ret i32 %v
b:
  ret i32 0
}

define i32 @tgt.ok.speculatable_call_speculated(i1 noundef %c, i32 noundef %x) {
  %v = call i32 @total(i32 %x)
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}

define void @src.wrong.invoke_loses_its_cleanup() personality ptr @personality {
  invoke void @any() to label %a unwind label %b
a:
  ret void
b:
  %e = landingpad { ptr, i32 } cleanup
  store i32 1, ptr @g
  resume { ptr, i32 } %e
}

define void @tgt.wrong.invoke_loses_its_cleanup() personality ptr @personality {
  call void @any()
  ret void
}

define void @src.ok.empty_cleanup_removed() personality ptr @personality {
  invoke void @any() to label %a unwind label %b
a:
  ret void
b:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

define void @tgt.ok.empty_cleanup_removed() personality ptr @personality {
  call void @any()
  ret void
}

define void @src.wrong.nounwind_invented() {
  call void @any()
  ret void
}

define void @tgt.wrong.nounwind_invented() nounwind {
  call void @any()
  ret void
}

define void @src.wrong.readonly_invented(ptr noundef %p) {
  call void @use(ptr %p)
  ret void
}

define void @tgt.wrong.readonly_invented(ptr noundef %p) {
  call void @use(ptr readonly %p)
  ret void
}

define void @src.wrong.callback_argument(ptr noundef %context) {
  %f = load ptr, ptr %context
  %d = getelementptr i8, ptr %context, i64 8
  %v = load i32, ptr %d
  call void %f(i32 %v)
  ret void
}

define void @tgt.wrong.callback_argument(ptr noundef %context) {
  %f = load ptr, ptr %context
  call void %f(i32 0)
  ret void
}

define i32 @src.ok.allocation_removed(i32 %x) {
  %p = call ptr @malloc(i64 4)
  %n = icmp eq ptr %p, null
  br i1 %n, label %a, label %b
a:
  ret i32 -1
b:
  store i32 %x, ptr %p
  %v = load i32, ptr %p
  call void @free(ptr %p)
  ret i32 %v
}

define i32 @tgt.ok.allocation_removed(i32 %x) {
  ret i32 %x
}

define ptr @src.wrong.null_check_removed() {
  %p = call ptr @malloc(i64 4)
  %n = icmp eq ptr %p, null
  br i1 %n, label %a, label %b
b:
  store i32 1, ptr %p
  br label %a
a:
  ret ptr %p
}

define ptr @tgt.wrong.null_check_removed() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  ret ptr %p
}

define i32 @src.wrong.load_sunk_past_free(ptr noundef %p) {
  %v = load i32, ptr %p
  call void @free(ptr %p)
  ret i32 %v
}

define i32 @tgt.wrong.load_sunk_past_free(ptr noundef %p) {
  call void @free(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @src.wrong.load_sunk_past_call_that_frees(ptr noundef %p, i1 noundef %c) {
  %v = load i32, ptr %p
  call void @use(ptr %p)
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}

define i32 @tgt.wrong.load_sunk_past_call_that_frees(ptr noundef %p, i1 noundef %c) {
  %v = load i32, ptr %p
  call void @use(ptr %p)
  %again = load i32, ptr %p
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}

define void @src.ok.store_before_free_removed(ptr noundef %p) {
  store i32 0, ptr %p
  call void @free(ptr %p)
  ret void
}

define void @tgt.ok.store_before_free_removed(ptr noundef %p) {
  call void @free(ptr %p)
  ret void
}

define void @src.ok.printf_becomes_puts() {
  call i32 (ptr, ...) @printf(ptr @text)
  ret void
}

define void @tgt.ok.printf_becomes_puts() {
  call i32 @puts(ptr @bare)
  ret void
}

define void @src.wrong.other_text() {
  call void @peek(ptr @bare)
  ret void
}

define void @tgt.wrong.other_text() {
  call void @peek(ptr @other)
  ret void
}

define void @src.wrong.tail_with_local() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @use(ptr %a)
  ret void
}

define void @tgt.wrong.tail_with_local() {
  %a = alloca i32
  store i32 1, ptr %a
  tail call void @use(ptr %a)
  ret void
}

define i32 @src.wrong.assembly_merged() {
  %a = call i32 asm sideeffect "rdtsc", "={ax},~{dx}"()
  %b = call i32 asm sideeffect "rdtsc", "={ax},~{dx}"()
  %r = sub i32 %b, %a
  ret i32 %r
}

define i32 @tgt.wrong.assembly_merged() {
  %a = call i32 asm sideeffect "rdtsc", "={ax},~{dx}"()
  ret i32 0
}

declare i32 @llvm.x86.sse42.crc32.32.32(i32, i32) nounwind willreturn memory(none)

define i32 @src.ok.unknown_intrinsic_merged(i32 %x) {
  %a = call i32 @llvm.x86.sse42.crc32.32.32(i32 0, i32 %x)
  %b = call i32 @llvm.x86.sse42.crc32.32.32(i32 0, i32 %x)
  %r = or i32 %a, %b
  ret i32 %r
}

define i32 @tgt.ok.unknown_intrinsic_merged(i32 %x) {
  %a = call i32 @llvm.x86.sse42.crc32.32.32(i32 0, i32 %x)
  ret i32 %a
}

define void @src.wrong.volatile_update_dropped(ptr %p) {
  %old = atomicrmw volatile or ptr %p, i32 0 monotonic
  ret void
}
define void @tgt.wrong.volatile_update_dropped(ptr %p) {
  %old = atomicrmw or ptr %p, i32 0 monotonic
  ret void
}

@kept = global ptr null
declare i32 @memcmp(ptr, ptr, i64)

define i1 @src.wrong.last_byte_not_compared(ptr %p, ptr %q) {
  %m = call i32 @memcmp(ptr %p, ptr %q, i64 7)
  %r = icmp eq i32 %m, 0
  ret i1 %r
}
define i1 @tgt.wrong.last_byte_not_compared(ptr %p, ptr %q) {
  %m = call i32 @memcmp(ptr %p, ptr %q, i64 6)
  %r = icmp eq i32 %m, 0
  ret i1 %r
}

define void @src.wrong.stale_captures(ptr %p) {
  store ptr %p, ptr @kept
  ret void
}
define void @tgt.wrong.stale_captures(ptr captures(none) %p) {
  store ptr %p, ptr @kept
  ret void
}

define void @src.wrong.stale_memory_of_caller() {
  call void @any()
  ret void
}
define void @tgt.wrong.stale_memory_of_caller() memory(read) {
  call void @any()
  ret void
}

define void @src.wrong.volatile_fill_dropped() {
  %a = alloca [8 x i8]
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 8, i1 true)
  ret void
}
define void @tgt.wrong.volatile_fill_dropped() {
  ret void
}

define void @src.wrong.volatile_copy_made_plain(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 true)
  ret void
}
define void @tgt.wrong.volatile_copy_made_plain(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

define void @src.ok.volatile_copy_in_pieces(ptr noalias %p, ptr noalias %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 true)
  %again = load volatile i8, ptr %q
  ret void
}
define void @tgt.ok.volatile_copy_in_pieces(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %q1 = getelementptr i8, ptr %q, i64 1
  %b = load volatile i8, ptr %q1
  %a = load volatile i8, ptr %q
  store volatile i8 %a, ptr %p
  store volatile i8 %b, ptr %p1
  %again = load volatile i8, ptr %q
  ret void
}

declare void @longjmp(ptr, i32) noreturn nounwind

define void @src.ok.jump_to_a_caller(ptr %buffer, i32 %code) {
  store i32 0, ptr @g
  store i32 %code, ptr @g
  call void @longjmp(ptr %buffer, i32 1)
  unreachable
}
define void @tgt.ok.jump_to_a_caller(ptr %buffer, i32 %code) {
  store i32 %code, ptr @g
  call void @longjmp(ptr %buffer, i32 1)
  unreachable
}

define void @src.wrong.store_lost_before_a_jump_to_a_caller(ptr %buffer, i32 %code) {
  store i32 %code, ptr @g
  call void @longjmp(ptr %buffer, i32 1)
  unreachable
}
define void @tgt.wrong.store_lost_before_a_jump_to_a_caller(ptr %buffer, i32 %code) {
  call void @longjmp(ptr %buffer, i32 1)
  unreachable
}

define internal i64 @first_word(ptr byval([2 x i64]) align 8 %copy) {
  %word = load i64, ptr %copy, align 8
  ret i64 %word
}

define i64 @src.ok.byval_promises_alignment(ptr %p) {
  %word = call i64 @first_word(ptr byval([2 x i64]) align 8 %p)
  ret i64 %word
}
define i64 @tgt.ok.byval_promises_alignment(ptr %p) {
  %word = load i64, ptr %p, align 8
  ret i64 %word
}
