; An integer becomes a pointer only to an exposed object. The last run is a near miss.
; RUN: assay run %s --entry f --arg 4096
; RUN: assay run %s --entry f --arg 0

define i32 @f(i64 %shift) {
  %x = alloca i32
  store i32 5, ptr %x
  %address = ptrtoint ptr %x to i64
  %moved = add i64 %address, %shift
  %p = inttoptr i64 %moved to ptr
  %v = load i32, ptr %p
  ret i32 %v
}
