; A predecessor that settles a branch skips it, with a copy of the code before it.
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --remarks
; RUN: assay opt %s --passes=simplifycfg --target=x86-64-v3 --jump-threading-threshold=0
; CHECK: %status = phi i32

declare i32 @work()
declare void @fail(i32)

define i32 @status(i1 %c, i32 %n) {
entry:
  br i1 %c, label %try, label %test
try:
  %result = call i32 @work()
  br label %test
test:
  %status = phi i32 [ 0, %entry ], [ %result, %try ]
  %live = mul i32 %n, %n
  %failed = icmp slt i32 %status, 0
  br i1 %failed, label %bad, label %exit
bad:
  call void @fail(i32 %status)
  br label %exit
exit:
  ret i32 %live
}
