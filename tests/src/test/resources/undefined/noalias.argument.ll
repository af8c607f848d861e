; What is written through a noalias argument is reached through nothing else. The last run is a near miss.
; RUN: assay run %s --entry f --arg @a --arg @a --strict
; RUN: assay run %s --entry f --arg @a --arg @b --strict

@a = global i32 0
@b = global i32 0

define i32 @f(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  %v = load i32, ptr %q
  ret i32 %v
}
