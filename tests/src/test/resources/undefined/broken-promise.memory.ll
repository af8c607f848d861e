; memory(argmem: write) allows no other write. The last run is a near miss.
; RUN: assay run %s --entry f --arg true
; RUN: assay run %s --entry f --arg false

@a = global i32 0
@b = global i32 0

define void @set(ptr %p, i1 %other) memory(argmem: write) {
  %q = select i1 %other, ptr @b, ptr %p
  store i32 1, ptr %q
  ret void
}

define void @f(i1 %other) {
  call void @set(ptr @a, i1 %other)
  ret void
}
