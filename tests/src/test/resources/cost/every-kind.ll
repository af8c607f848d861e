; Most kinds of instruction, on plain and on awkward types.

@table = global [64 x i32] zeroinitializer

define i64 @scalars(ptr %p, i64 %n, i129 %huge, half %h, fp128 %q) {
entry:
  %slot = alloca i64
  %heap = alloca i8, i64 %n
  %wide = mul i129 %huge, 12345678901234567890123
  %part = trunc i129 %wide to i7
  %square = fmul half %h, %h
  %ratio = fdiv fp128 %q, %q
  %whole = fptosi fp128 %ratio to i32
  store half %square, ptr %heap, align 1
  switch i7 %part, label %loop [ i7 1, label %exit  i7 2, label %exit  i7 9, label %rare ]
rare:
  %old = atomicrmw add ptr %p, i32 %whole seq_cst
  %pair = cmpxchg ptr %p, i32 %old, i32 0 seq_cst seq_cst
  fence acquire
  call void @llvm.memcpy(ptr %slot, ptr %p, i64 8, i1 false)
  call void @llvm.memset(ptr %p, i8 0, i64 %n, i1 false)
  br label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [64 x i32], ptr @table, i64 0, i64 %i
  %v = load i32, ptr %at, align 1
  %bits = call i32 @llvm.ctpop(i32 %v)
  %tenth = sdiv i32 %bits, 10
  %small = icmp ult i32 %tenth, 70000
  %chosen = select i1 %small, i32 %tenth, i32 -1
  store i32 %chosen, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = call i64 (ptr, ...) @outside(ptr %slot, double 1.5, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8)
  ret i64 %r
}

define float @vectors(<8 x i16> %a, <3 x i64> %odd, <64 x float> %many, <4 x ptr> %pointers, i32 %lane) {
  %wide = sext <8 x i16> %a to <8 x i32>
  %back = shufflevector <8 x i32> %wide, <8 x i32> poison, <4 x i32> <i32 7, i32 5, i32 poison, i32 0>
  %mask = icmp sgt <4 x i32> %back, splat (i32 3)
  %gathered = call <4 x i32> @llvm.masked.gather(<4 x ptr> %pointers, <4 x i1> %mask, <4 x i32> %back)
  %quotient = udiv <3 x i64> %odd, %odd
  %one = extractelement <4 x i32> %gathered, i32 %lane
  %real = uitofp i32 %one to float
  %changed = insertelement <64 x float> %many, float %real, i32 63
  %sum = call reassoc float @llvm.vector.reduce.fadd(float 0.0, <64 x float> %changed)
  ret float %sum
}

define i32 @unwinds(ptr %f) personality ptr @outside {
  %r = invoke { i32, i8 } %f() to label %done unwind label %pad
done:
  %first = extractvalue { i32, i8 } %r, 0
  ret i32 %first
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

define <vscale x 4 x i32> @scalable(<vscale x 4 x i32> %a) {
  %s = add <vscale x 4 x i32> %a, %a
  ret <vscale x 4 x i32> %s
}

declare i64 @outside(ptr, ...)
