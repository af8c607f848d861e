; A freed object may be compared, but not read. The last run is a near miss.
; RUN: assay run %s --entry f --arg true
; RUN: assay run %s --entry f --arg false

declare ptr @malloc(i64)
declare void @free(ptr)

define i8 @f(i1 %read) {
  %p = call ptr @malloc(i64 1)
  call void @free(ptr %p)
  br i1 %read, label %load, label %compare

load:
  %v = load i8, ptr %p
  ret i8 %v

compare:
  %null = icmp eq ptr %p, null
  %r = zext i1 %null to i8
  ret i8 %r
}
