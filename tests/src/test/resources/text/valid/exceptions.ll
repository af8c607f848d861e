; Both styles of exception handling.
declare i32 @personality(...)
declare i32 @work()

define i32 @landing() personality ptr @personality {
  %r = invoke i32 @work() to label %done unwind label %pad

done:
  ret i32 %r

pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @work]
  resume { ptr, i32 } %e
}

define void @funclets() personality ptr @personality {
  %r = invoke i32 @work() to label %done unwind label %dispatch

dispatch:
  %s = catchswitch within none [label %handler] unwind label %clean

handler:
  %c = catchpad within %s [ptr null, i32 64]
  %x = call i32 @work() [ "funclet"(token %c) ]
  catchret from %c to label %done

clean:
  %p = cleanuppad within none []
  cleanupret from %p unwind to caller

done:
  ret void
}
