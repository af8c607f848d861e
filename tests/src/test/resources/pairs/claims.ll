; What a call claims of an unknown callee, and where the objects lie that the callee is shown.

@shared = global [16 x i8] zeroinitializer, align 16
@digits = private unnamed_addr constant [16 x i8] c"0123456789abcdef"

declare noalias ptr @malloc(i64)
declare void @free(ptr)
declare void @unknown()
declare void @takes(ptr)
declare void @borrows(ptr captures(none)) nounwind
declare void @looks(ptr noalias readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite)
declare void @keeps_for_reading(ptr readonly)
declare void @converts(ptr captures(none), ptr readonly captures(none)) nounwind willreturn memory(argmem: readwrite)
declare void @sets(i32) nounwind memory(write)
declare void @fills(ptr) memory(write)
declare noalias ptr @clones(ptr readonly) nounwind willreturn memory(read)
declare ptr @gives()
declare i32 @counts()
declare float @measures()
declare double @strtod(ptr, ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @only_reads() memory(read) {
  call void @unknown()
  ret void
}

define i1 @is_null(ptr captures(none) %p) {
  %null = icmp eq ptr %p, null
  ret i1 %null
}

define float @same(float %x) {
  ret float %x
}

define void @src.wrong.promise_argument_writeonly(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.wrong.promise_argument_writeonly(ptr noundef %p) {
  call void @takes(ptr writeonly %p)
  ret void
}

define void @src.wrong.promise_argument_uncaptured(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.wrong.promise_argument_uncaptured(ptr noundef %p) {
  call void @takes(ptr captures(none) %p)
  ret void
}

define void @src.wrong.promise_argument_noalias(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.wrong.promise_argument_noalias(ptr noundef %p) {
  call void @takes(ptr noalias %p)
  ret void
}

define void @src.wrong.promise_argument_initializes(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.wrong.promise_argument_initializes(ptr noundef %p) {
  call void @takes(ptr initializes((0, 4)) %p)
  ret void
}

define void @src.wrong.promise_call_writes_only(ptr noundef %p) {
  call void @unknown()
  ret void
}

define void @tgt.wrong.promise_call_writes_only(ptr noundef %p) {
  call void @unknown() memory(write)
  ret void
}

define void @src.wrong.promise_call_nosync(ptr noundef %p) {
  call void @unknown()
  ret void
}

define void @tgt.wrong.promise_call_nosync(ptr noundef %p) {
  call void @unknown() nosync
  ret void
}

define ptr @src.wrong.promise_result_noalias() {
  %r = call ptr @gives()
  ret ptr %r
}

define ptr @tgt.wrong.promise_result_noalias() {
  %r = call noalias ptr @gives()
  ret ptr %r
}

define void @src.wrong.promise_parameter_uncaptured(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.wrong.promise_parameter_uncaptured(ptr noundef captures(none) %p) {
  call void @takes(ptr %p)
  ret void
}

define void @src.wrong.promise_parameter_writeonly(ptr noundef %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.wrong.promise_parameter_writeonly(ptr noundef writeonly %p) {
  call void @takes(ptr %p)
  ret void
}

define double @src.ok.uncaptured_by_the_library(ptr noundef %p) {
  %r = call double @strtod(ptr %p, ptr null)
  ret double %r
}

define double @tgt.ok.uncaptured_by_the_library(ptr noundef captures(none) %p) {
  %r = call double @strtod(ptr captures(none) %p, ptr null)
  ret double %r
}

define void @src.ok.uncaptured_as_the_caller_promised(ptr noundef captures(none) %p) {
  call void @takes(ptr %p)
  ret void
}

define void @tgt.ok.uncaptured_as_the_caller_promised(ptr noundef captures(none) %p) {
  call void @takes(ptr captures(none) %p)
  ret void
}

define void @src.wrong.abi_convention_of_a_callback(ptr noundef %p) {
  call void %p()
  ret void
}

define void @tgt.wrong.abi_convention_of_a_callback(ptr noundef %p) {
  call fastcc void %p()
  ret void
}

define float @src.wrong.nnan_on_an_unknown_call() {
  %r = call float @measures()
  ret float %r
}

define float @tgt.wrong.nnan_on_an_unknown_call() {
  %r = call nnan float @measures()
  ret float %r
}

define float @src.wrong.ninf_on_a_call(float noundef %x) {
  %r = call float @same(float %x)
  ret float %r
}

define float @tgt.wrong.ninf_on_a_call(float noundef %x) {
  %r = call ninf float @same(float %x)
  ret float %r
}

define i1 @src.ok.nnan_of_a_call_used(float noundef %x) {
  %r = call nnan float @same(float %x)
  %nan = fcmp uno float %r, 0.0
  ret i1 %nan
}

define i1 @tgt.ok.nnan_of_a_call_used(float noundef %x) {
  ret i1 false
}

define i32 @src.ok.calls_with_their_own_attributes() {
  %a = call i32 @counts() nounwind willreturn memory(none)
  %b = call i32 @counts()
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @tgt.ok.calls_with_their_own_attributes() {
  %a = call i32 @counts() nounwind willreturn memory(none)
  %b = call i32 @counts()
  %r = sub i32 %a, %b
  ret i32 %r
}

define void @src.ok.copy_of_any_place(ptr noundef %p) {
  call void @takes(ptr byval([16 x i8]) %p)
  ret void
}

define void @tgt.ok.copy_of_any_place(ptr noundef %p) {
  call void @takes(ptr byval([16 x i8]) %p)
  ret void
}

define void @src.ok.blind_write_repeated(ptr noundef %p) {
  call void @sets(i32 1)
  call void @sets(i32 1)
  ret void
}

define void @tgt.ok.blind_write_repeated(ptr noundef %p) {
  call void @sets(i32 1)
  ret void
}

define void @src.wrong.blind_write_dropped_after_a_store(ptr noundef %p) {
  call void @sets(i32 1)
  store i8 0, ptr @shared
  call void @sets(i32 1)
  ret void
}

define void @tgt.wrong.blind_write_dropped_after_a_store(ptr noundef %p) {
  call void @sets(i32 1)
  store i8 0, ptr @shared
  ret void
}

define void @src.wrong.blind_write_dropped_after_another(ptr noundef %p) {
  call void @sets(i32 1)
  call void @sets(i32 2)
  call void @sets(i32 1)
  ret void
}

define void @tgt.wrong.blind_write_dropped_after_another(ptr noundef %p) {
  call void @sets(i32 1)
  call void @sets(i32 2)
  ret void
}

define void @src.ok.unused_clone_dropped(ptr noundef %p) {
  %r = call ptr @clones(ptr %p)
  ret void
}

define void @tgt.ok.unused_clone_dropped(ptr noundef %p) {
  ret void
}

define i32 @src.ok.not_written_by_the_call_that_keeps_it() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @keeps_for_reading(ptr %a)
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.ok.not_written_by_the_call_that_keeps_it() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @keeps_for_reading(ptr %a)
  ret i32 1
}

define i32 @src.wrong.written_by_a_later_call() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @keeps_for_reading(ptr %a)
  call void @unknown()
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.wrong.written_by_a_later_call() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @keeps_for_reading(ptr %a)
  call void @unknown()
  ret i32 1
}

define void @src.ok.escaped_local_lent_as_a_constant(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @digits, i64 16, i1 false)
  call void @looks(ptr %a)
  ret void
}

define void @tgt.ok.escaped_local_lent_as_a_constant(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  call void @looks(ptr @digits)
  ret void
}

define void @src.wrong.escaped_local_lent_with_other_bytes(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @shared, i64 16, i1 false)
  call void @looks(ptr %a)
  ret void
}

define void @tgt.wrong.escaped_local_lent_with_other_bytes(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  call void @looks(ptr @digits)
  ret void
}

define void @src.wrong.place_smaller(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  ret void
}

define void @tgt.wrong.place_smaller(ptr noundef %p) {
  %a = alloca [8 x i8], align 16
  call void @takes(ptr %a)
  ret void
}

define void @src.wrong.place_less_aligned(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  ret void
}

define void @tgt.wrong.place_less_aligned(ptr noundef %p) {
  %a = alloca [16 x i8], align 8
  call void @takes(ptr %a)
  ret void
}

define void @src.ok.place_within_a_larger_local(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  ret void
}

define void @tgt.ok.place_within_a_larger_local(ptr noundef %p) {
  %a = alloca [64 x i8], align 32
  %in = getelementptr i8, ptr %a, i64 48
  call void @takes(ptr %in)
  ret void
}

define void @src.wrong.place_shared_by_escaped_locals(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  %b = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  call void @takes(ptr %b)
  ret void
}

define void @tgt.wrong.place_shared_by_escaped_locals(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  call void @takes(ptr %a)
  ret void
}

define void @src.ok.place_shared_by_borrowed_locals(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  %b = alloca [16 x i8], align 16
  call void @borrows(ptr %a)
  call void @borrows(ptr %b)
  ret void
}

define void @tgt.ok.place_shared_by_borrowed_locals(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @borrows(ptr %a)
  call void @borrows(ptr %a)
  ret void
}

define void @src.ok.place_shared_in_turn(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  %b = alloca [16 x i8], align 16
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @takes(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @takes(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

define void @tgt.ok.place_shared_in_turn(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @takes(ptr %a)
  call void @takes(ptr %a)
  ret void
}

define void @src.wrong.place_not_yet_alive(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @borrows(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}

define void @tgt.wrong.place_not_yet_alive(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @borrows(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}

define void @src.wrong.place_dead_at_a_later_call(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @takes(ptr %a)
  call void @unknown()
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}

define void @tgt.wrong.place_dead_at_a_later_call(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @takes(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @unknown()
  ret void
}

define void @src.wrong.place_is_the_other_argument(ptr noundef align 16 dereferenceable(16) writable %p) {
  %a = alloca [16 x i8], align 16
  call void @converts(ptr %a, ptr %p)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 16, i1 false)
  ret void
}

define void @tgt.wrong.place_is_the_other_argument(ptr noundef align 16 dereferenceable(16) writable %p) {
  call void @converts(ptr %p, ptr %p)
  ret void
}

define void @src.wrong.place_is_a_global_that_the_callee_reads(ptr noundef %p) {
  %a = alloca [16 x i8], align 16
  call void @borrows(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr @shared, ptr %a, i64 16, i1 false)
  ret void
}

define void @tgt.wrong.place_is_a_global_that_the_callee_reads(ptr noundef %p) {
  call void @borrows(ptr @shared)
  ret void
}

define ptr @src.wrong.place_of_a_returned_block_on_the_stack() {
  %b = call nonnull noundef ptr @malloc(i64 4)
  ret ptr %b
}

define ptr @tgt.wrong.place_of_a_returned_block_on_the_stack() {
  %b = alloca i32, align 16
  ret ptr %b
}

define void @src.wrong.place_of_a_stored_block_smaller(ptr noundef %p) {
  %b = call nonnull noundef ptr @malloc(i64 4)
  store ptr %b, ptr %p
  ret void
}

define void @tgt.wrong.place_of_a_stored_block_smaller(ptr noundef %p) {
  %b = call nonnull noundef ptr @malloc(i64 2)
  store ptr %b, ptr %p
  ret void
}

define ptr @src.wrong.place_shared_by_blocks(ptr noundef %p) {
  %b = call nonnull noundef ptr @malloc(i64 4)
  %c = call nonnull noundef ptr @malloc(i64 4)
  store ptr %b, ptr %p
  ret ptr %c
}

define ptr @tgt.wrong.place_shared_by_blocks(ptr noundef %p) {
  %b = call nonnull noundef ptr @malloc(i64 4)
  store ptr %b, ptr %p
  ret ptr %b
}

define i32 @src.ok.borrowed_block_on_the_stack() {
  %b = call nonnull noundef ptr @malloc(i64 4)
  call void @converts(ptr %b, ptr @digits)
  %v = load i32, ptr %b
  call void @free(ptr %b)
  ret i32 %v
}

define i32 @tgt.ok.borrowed_block_on_the_stack() {
  %b = alloca i32
  call void @converts(ptr %b, ptr @digits)
  %v = load i32, ptr %b
  ret i32 %v
}

define i32 @src.wrong.local_comes_back_as_a_result() {
  %a = alloca i32
  call void @takes(ptr %a)
  %q = call ptr @gives()
  store i32 1, ptr %a
  store i32 2, ptr %q
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.wrong.local_comes_back_as_a_result() {
  %a = alloca i32
  call void @takes(ptr %a)
  %q = call ptr @gives()
  store i32 1, ptr %a
  store i32 2, ptr %q
  ret i32 1
}

define i32 @src.wrong.local_comes_back_through_memory() {
  %a = alloca i32
  call void @takes(ptr %a)
  %q = load ptr, ptr @shared
  store i32 1, ptr %a
  store i32 2, ptr %q
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.wrong.local_comes_back_through_memory() {
  %a = alloca i32
  call void @takes(ptr %a)
  %q = load ptr, ptr @shared
  store i32 1, ptr %a
  store i32 2, ptr %q
  ret i32 1
}

define i32 @src.ok.borrowed_local_does_not_come_back() {
  %a = alloca i32
  call void @borrows(ptr %a)
  %q = call ptr @gives()
  store i32 1, ptr %a
  store i32 2, ptr %q
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.ok.borrowed_local_does_not_come_back() {
  %a = alloca i32
  call void @borrows(ptr %a)
  %q = call ptr @gives()
  store i32 1, ptr %a
  store i32 2, ptr %q
  ret i32 1
}

define i32 @src.ok.local_is_no_fresh_result() {
  %a = alloca i32
  call void @takes(ptr %a)
  %q = call noalias ptr @gives()
  store i32 1, ptr %a
  store i32 2, ptr %q
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.ok.local_is_no_fresh_result() {
  %a = alloca i32
  call void @takes(ptr %a)
  %q = call noalias ptr @gives()
  store i32 1, ptr %a
  store i32 2, ptr %q
  ret i32 1
}

define i1 @src.ok.local_is_not_in_what_was_read_before() {
  %a = alloca i32
  %q = load ptr, ptr @shared
  call void @takes(ptr %a)
  %same = icmp eq ptr %a, %q
  ret i1 %same
}

define i1 @tgt.ok.local_is_not_in_what_was_read_before() {
  %a = alloca i32
  call void @takes(ptr %a)
  ret i1 false
}

define void @src.ok.store_that_captures_only_the_address(ptr noundef %p) {
  store ptr %p, ptr @shared, !captures !{!"address"}
  ret void
}

define void @tgt.ok.store_that_captures_only_the_address(ptr noundef captures(address) %p) {
  store ptr %p, ptr @shared, !captures !{!"address"}
  ret void
}

define i8 @src.ok.blind_write_repeated_before_another() {
  %a = alloca [16 x i8], align 16
  %b = alloca [16 x i8], align 16
  call void @fills(ptr %a)
  call void @fills(ptr %a)
  call void @fills(ptr %b)
  %v = load i8, ptr %b
  ret i8 %v
}

define i8 @tgt.ok.blind_write_repeated_before_another() {
  %a = alloca [16 x i8], align 16
  %b = alloca [16 x i8], align 16
  call void @fills(ptr %a)
  call void @fills(ptr %a)
  call void @fills(ptr %b)
  %v = load i8, ptr %b
  ret i8 %v
}

define i8 @src.ok.repeated_with_narrower_effects() {
  call void @unknown() memory(write)
  store i8 1, ptr @shared
  call void @unknown() memory(inaccessiblemem: write)
  %v = load i8, ptr @shared
  ret i8 %v
}

define i8 @tgt.ok.repeated_with_narrower_effects() {
  call void @unknown() memory(write)
  store i8 1, ptr @shared
  call void @unknown() memory(inaccessiblemem: write)
  ret i8 1
}

define void @src.wrong.reading_call_dropped_after_a_blind_one(ptr noundef %p) {
  call void @unknown() memory(write)
  call void @unknown()
  ret void
}

define void @tgt.wrong.reading_call_dropped_after_a_blind_one(ptr noundef %p) {
  call void @unknown() memory(write)
  ret void
}

define void @src.wrong.promise_more_initialized(ptr noundef %p) {
  call void @takes(ptr initializes((0, 4)) %p)
  ret void
}

define void @tgt.wrong.promise_more_initialized(ptr noundef %p) {
  call void @takes(ptr initializes((0, 8)) %p)
  ret void
}

define void @src.wrong.abi_copy_smaller(ptr noundef %p) {
  call void @takes(ptr byval(i32) %p)
  ret void
}

define void @tgt.wrong.abi_copy_smaller(ptr noundef %p) {
  call void @takes(ptr byval(i8) %p)
  ret void
}

define void @src.ok.memory_of_an_inlined_callee() {
  call void @only_reads()
  ret void
}

define void @tgt.ok.memory_of_an_inlined_callee() memory(read) {
  call void @unknown()
  ret void
}

define i1 @src.ok.captures_of_an_inlined_callee(ptr noundef %p) {
  %r = call i1 @is_null(ptr %p)
  ret i1 %r
}

define i1 @tgt.ok.captures_of_an_inlined_callee(ptr noundef captures(none) %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}

define void @src.ok.reader_dropped_with_its_callee(ptr noundef %p) {
  call void @only_reads() nounwind willreturn
  ret void
}

define void @tgt.ok.reader_dropped_with_its_callee(ptr noundef %p) {
  ret void
}

define void @src.wrong.reader_dropped_that_may_not_return(ptr noundef %p) {
  call void @only_reads() nounwind
  store i8 1, ptr @shared
  ret void
}

define void @tgt.wrong.reader_dropped_that_may_not_return(ptr noundef %p) {
  store i8 1, ptr @shared
  ret void
}
