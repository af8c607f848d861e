; musttail calls do not count as nested.
; RUN: assay run %s --entry even --arg 1001 --max-depth 2

define i64 @even(i64 %n) {
  %zero = icmp eq i64 %n, 0
  br i1 %zero, label %done, label %more

done:
  ret i64 1

more:
  %less = sub i64 %n, 1
  %r = musttail call i64 @odd(i64 %less)
  ret i64 %r
}

define i64 @odd(i64 %n) {
  %zero = icmp eq i64 %n, 0
  br i1 %zero, label %done, label %more

done:
  ret i64 0

more:
  %less = sub i64 %n, 1
  %r = musttail call i64 @even(i64 %less)
  ret i64 %r
}
