; An invoke becomes a call if it cannot unwind, or if its handler only throws on.
; RUN: assay opt %s --passes=simplifycfg

declare i32 @__gxx_personality_v0(...)
declare i32 @quiet() nounwind
declare i32 @throws()
declare void @destroy()

define i32 @f() personality ptr @__gxx_personality_v0 {
entry:
  %a = invoke i32 @quiet() to label %second unwind label %cleanup
second:
  %b = invoke i32 @throws() to label %third unwind label %idle
third:
  %c = invoke i32 @throws() to label %exit unwind label %cleanup
exit:
  %ab = add i32 %a, %b
  %r = add i32 %ab, %c
  ret i32 %r
idle:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
cleanup:
  %f = landingpad { ptr, i32 } cleanup
  call void @destroy()
  resume { ptr, i32 } %f
}
