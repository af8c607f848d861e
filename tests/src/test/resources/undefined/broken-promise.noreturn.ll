; A noreturn function does not return. The last run is a near miss.
; RUN: assay run %s --entry f --arg true
; RUN: assay run %s --entry f --arg false

declare void @exit(i32)

define void @f(i1 %back) noreturn {
  br i1 %back, label %return, label %leave

return:
  ret void

leave:
  call void @exit(i32 0)
  unreachable
}
