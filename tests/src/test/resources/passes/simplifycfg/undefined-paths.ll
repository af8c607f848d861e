; Paths that are sure to be undefined go away; what may end the program first stays.
; RUN: assay opt %s --passes=simplifycfg

declare void @may_exit()
declare void @abort() noreturn

define i32 @to_unreachable(i1 %c, ptr %p) {
entry:
  br i1 %c, label %doomed, label %exit
doomed:
  store i32 1, ptr %p
  unreachable
exit:
  ret i32 0
}

define void @call_stays(i1 %c) {
entry:
  br i1 %c, label %doomed, label %exit
doomed:
  call void @may_exit()
  store i32 1, ptr null
  br label %exit
exit:
  ret void
}

define i32 @after_noreturn(i1 %c) {
entry:
  br i1 %c, label %fail, label %exit
fail:
  call void @abort()
  br label %exit
exit:
  %r = phi i32 [ 1, %fail ], [ 0, %entry ]
  ret i32 %r
}

define i32 @null_on_one_edge(i1 %c, ptr %p) {
entry:
  br i1 %c, label %none, label %join
none:
  br label %join
join:
  %q = phi ptr [ null, %none ], [ %p, %entry ]
  %v = load i32, ptr %q
  ret i32 %v
}

define void @volatile_stays() {
  store volatile i32 0, ptr null
  ret void
}
