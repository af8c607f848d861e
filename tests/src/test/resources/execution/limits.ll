; Each limit ends the run with its own status, except that allocation gives null.
; RUN: assay run %s --entry spin --max-steps 1000
; RUN: assay run %s --entry spin --strict
; RUN: assay run %s --entry recurse
; RUN: assay run %s --entry recurse --max-depth 3
; RUN: assay run %s --entry stack --arg -1
; RUN: assay run %s --entry heap --arg -1
; RUN: assay run %s --entry heap --arg 2000000 --max-heap 1
; RUN: assay run %s --entry heap --arg 100 --leaks

declare ptr @malloc(i64)
declare void @free(ptr)

define void @spin() {
entry:
  br label %loop

loop:
  br label %loop
}

define void @recurse() {
  call void @recurse()
  ret void
}

define void @stack(i64 %n) {
  %p = alloca i8, i64 %n
  ret void
}

define ptr @heap(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  ret ptr %p
}
