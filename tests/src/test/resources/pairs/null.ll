; Addresses that may be null: weak symbols, and functions in which null is valid.

@weak = extern_weak global i32
@other = extern_weak global i32
declare extern_weak void @hook()

define i1 @src.wrong.weak_taken_as_present() {
  %c = icmp eq ptr @weak, null
  ret i1 %c
}

define i1 @tgt.wrong.weak_taken_as_present() {
  ret i1 false
}

define i32 @src.wrong.weak_load_speculated() {
entry:
  %c = icmp eq ptr @weak, null
  br i1 %c, label %none, label %some
some:
  %v = load i32, ptr @weak
  ret i32 %v
none:
  ret i32 0
}

define i32 @tgt.wrong.weak_load_speculated() {
  %c = icmp eq ptr @weak, null
  %v = load i32, ptr @weak
  %r = select i1 %c, i32 0, i32 %v
  ret i32 %r
}

define void @src.wrong.weak_call_unguarded() {
entry:
  %c = icmp eq ptr @hook, null
  br i1 %c, label %none, label %some
some:
  call void @hook()
  ret void
none:
  ret void
}

define void @tgt.wrong.weak_call_unguarded() {
  call void @hook()
  ret void
}

define i1 @src.wrong.weak_symbols_distinct() {
  %c = icmp eq ptr @weak, @other
  ret i1 %c
}

define i1 @tgt.wrong.weak_symbols_distinct() {
  ret i1 false
}

define i1 @src.ok.weak_was_loaded() {
  %v = load i32, ptr @weak
  %c = icmp eq ptr @weak, null
  ret i1 %c
}

define i1 @tgt.ok.weak_was_loaded() {
  ret i1 false
}

define i1 @src.wrong.valid_null_check_removed(ptr noundef %p) null_pointer_is_valid {
  %v = load i32, ptr %p
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @tgt.wrong.valid_null_check_removed(ptr noundef %p) null_pointer_is_valid {
  ret i1 false
}

define i1 @src.wrong.valid_null_dereferenceable(ptr dereferenceable(4) %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @tgt.wrong.valid_null_dereferenceable(ptr dereferenceable(4) %p) null_pointer_is_valid {
  ret i1 false
}

define void @src.wrong.valid_null_store_dropped() null_pointer_is_valid {
  store i32 1, ptr null
  ret void
}

define void @tgt.wrong.valid_null_store_dropped() null_pointer_is_valid {
  ret void
}

define i32 @src.ok.valid_null_forwarded() null_pointer_is_valid {
  %a = getelementptr inbounds i32, ptr null, i64 2
  store i32 1, ptr %a
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt.ok.valid_null_forwarded() null_pointer_is_valid {
  %a = getelementptr inbounds i8, ptr null, i64 8
  store i32 1, ptr %a
  ret i32 1
}

define i1 @src.ok.invalid_null_check_removed(ptr noundef %p) {
  %v = load i32, ptr %p
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @tgt.ok.invalid_null_check_removed(ptr noundef %p) {
  ret i1 false
}
