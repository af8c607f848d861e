; The freedom of fast-math flags, and where it ends.

declare double @pow(double, double)
declare double @sqrt(double)

define double @src.wrong.fast_algebra(double noundef %a, double noundef %b, double noundef %c) {
  %s = fsub fast double %b, %c
  %r = fsub fast double %a, %s
  ret double %r
}

define double @tgt.wrong.fast_algebra(double noundef %a, double noundef %b, double noundef %c) {
  %s = fsub fast double %a, %b
  %r = fsub fast double %s, %c
  ret double %r
}

define float @src.ok.fast_factoring(float noundef %a, float noundef %b, float noundef %c) {
  %x = fmul fast float %a, %b
  %y = fmul fast float %a, %c
  %r = fadd fast float %x, %y
  ret float %r
}

define float @tgt.ok.fast_factoring(float noundef %a, float noundef %b, float noundef %c) {
  %s = fadd fast float %b, %c
  %r = fmul fast float %a, %s
  ret float %r
}

define float @src.ok.fast_cancellation(float noundef %a, float noundef %b) {
  %x = fadd fast float %a, %b
  %r = fsub fast float %x, %b
  ret float %r
}

define float @tgt.ok.fast_cancellation(float noundef %a, float noundef %b) {
  ret float %a
}

define double @src.ok.fast_division_cancelled(double noundef %a, double noundef %b) {
  %x = fmul fast double %a, %b
  %r = fdiv fast double %x, %b
  ret double %r
}

define double @tgt.ok.fast_division_cancelled(double noundef %a, double noundef %b) {
  ret double %a
}

define i32 @src.ok.regrouped_then_branched(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd reassoc nsz float %a, %b
  %s = fadd reassoc nsz float %x, %c
  %p = fcmp ogt float %s, 0.0
  br i1 %p, label %y, label %n
y:
  ret i32 1
n:
  ret i32 0
}

define i32 @tgt.ok.regrouped_then_branched(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd reassoc nsz float %b, %c
  %s = fadd reassoc nsz float %a, %x
  %p = fcmp ogt float %s, 0.0
  %r = zext i1 %p to i32
  ret i32 %r
}

define double @src.ok.contracted(double noundef %a, double noundef %b, double noundef %c) {
  %m = fmul contract double %a, %b
  %r = fadd contract double %m, %c
  ret double %r
}

define double @tgt.ok.contracted(double noundef %a, double noundef %b, double noundef %c) {
  %r = call double @llvm.fma.f64(double %a, double %b, double %c)
  ret double %r
}

define double @src.wrong.contracted_without_leave(double noundef %a, double noundef %b, double noundef %c) {
  %m = fmul double %a, %b
  %r = fadd double %m, %c
  ret double %r
}

define double @tgt.wrong.contracted_without_leave(double noundef %a, double noundef %b, double noundef %c) {
  %r = call double @llvm.fma.f64(double %a, double %b, double %c)
  ret double %r
}

define float @src.wrong.contract_is_not_reassoc(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd contract float %a, %b
  %r = fadd contract float %x, %c
  ret float %r
}

define float @tgt.wrong.contract_is_not_reassoc(float noundef %a, float noundef %b, float noundef %c) {
  %x = fadd contract float %b, %c
  %r = fadd contract float %a, %x
  ret float %r
}

define float @src.wrong.reciprocal_without_leave(float noundef %a) {
  %r = fdiv float %a, 10.0
  ret float %r
}

define float @tgt.wrong.reciprocal_without_leave(float noundef %a) {
  %r = fmul float %a, 0x3FB99999A0000000
  ret float %r
}

define float @src.wrong.nsz_invented(float noundef %a, float noundef %b) {
  %r = fmul float %a, %b
  ret float %r
}

define float @tgt.wrong.nsz_invented(float noundef %a, float noundef %b) {
  %r = fmul nsz float %a, %b
  ret float %r
}

define float @src.wrong.reassoc_invented(float noundef %a, float noundef %b) {
  %x = fadd float %a, %b
  %r = fsub float %x, %b
  ret float %r
}

define float @tgt.wrong.reassoc_invented(float noundef %a, float noundef %b) {
  ret float %a
}

define float @src.wrong.zero_added_removed(float noundef %a) {
  %r = fadd float %a, 0.0
  ret float %r
}

define float @tgt.wrong.zero_added_removed(float noundef %a) {
  ret float %a
}

define i1 @src.wrong.ordered_compare_inverted(half noundef %a, half noundef %b) {
  %c = fcmp olt half %a, %b
  %r = xor i1 %c, true
  ret i1 %r
}

define i1 @tgt.wrong.ordered_compare_inverted(half noundef %a, half noundef %b) {
  %r = fcmp oge half %a, %b
  ret i1 %r
}

define half @src.wrong.double_rounding(double noundef %a) {
  %r = fptrunc double %a to half
  ret half %r
}

define half @tgt.wrong.double_rounding(double noundef %a) {
  %f = fptrunc double %a to float
  %r = fptrunc float %f to half
  ret half %r
}

define i32 @src.wrong.round_trip_through_float(i32 noundef %a) {
  %f = sitofp i32 %a to float
  %r = fptosi float %f to i32
  ret i32 %r
}

define i32 @tgt.wrong.round_trip_through_float(i32 noundef %a) {
  ret i32 %a
}

define double @src.ok.square(double noundef %a) {
  %r = call double @pow(double %a, double 2.0)
  ret double %r
}

define double @tgt.ok.square(double noundef %a) {
  %r = fmul double %a, %a
  ret double %r
}

define double @src.wrong.root(double noundef %a) {
  %r = call double @pow(double %a, double 0.5)
  ret double %r
}

define double @tgt.wrong.root(double noundef %a) {
  %r = call double @sqrt(double %a)
  ret double %r
}

define float @src.wrong.select_becomes_minnum(float noundef %a, float noundef %b) {
  %c = fcmp olt float %a, %b
  %r = select i1 %c, float %a, float %b
  ret float %r
}

define float @tgt.wrong.select_becomes_minnum(float noundef %a, float noundef %b) {
  %r = call float @llvm.minnum.f32(float %a, float %b)
  ret float %r
}

define float @src.ok.select_becomes_minnum_with_leave(float noundef %a, float noundef %b) {
  %c = fcmp nnan olt float %a, %b
  %r = select nnan nsz i1 %c, float %a, float %b
  ret float %r
}

define float @tgt.ok.select_becomes_minnum_with_leave(float noundef %a, float noundef %b) {
  %r = call nnan nsz float @llvm.minnum.f32(float %a, float %b)
  ret float %r
}

define float @src.wrong.reduction_forgets_the_order_of_zeros(float noundef %x) {
  %zeros = insertelement <2 x float> <float 0.0, float -0.0>, float %x, i32 0
  %r = call float @llvm.vector.reduce.fmin.v2f32(<2 x float> %zeros)
  ret float %r
}

define float @tgt.wrong.reduction_forgets_the_order_of_zeros(float noundef %x) {
  %less = fcmp ole float %x, -0.0
  %r = select i1 %less, float %x, float -0.0
  ret float %r
}

define float @src.ok.reduction_need_not_order_zeros(float noundef %x) {
  %zeros = insertelement <2 x float> <float 0.0, float -0.0>, float %x, i32 0
  %r = call nsz float @llvm.vector.reduce.fmin.v2f32(<2 x float> %zeros)
  ret float %r
}

define float @tgt.ok.reduction_need_not_order_zeros(float noundef %x) {
  %less = fcmp ole float %x, -0.0
  %r = select i1 %less, float %x, float -0.0
  ret float %r
}

define float @src.ok.reduction_regrouped(<4 x float> noundef %v) {
  %r = call reassoc float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %v)
  ret float %r
}

define float @tgt.ok.reduction_regrouped(<4 x float> noundef %v) {
  %w = shufflevector <4 x float> %v, <4 x float> poison, <4 x i32> <i32 3, i32 1, i32 2, i32 0>
  %r = call float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %w)
  ret float %r
}

define float @src.wrong.integer_rounded_twice(i64 %x) {
  %r = sitofp i64 %x to float
  ret float %r
}
define float @tgt.wrong.integer_rounded_twice(i64 %x) {
  %d = sitofp i64 %x to double
  %r = fptrunc double %d to float
  ret float %r
}

define double @src.wrong.root_of_minus_infinity(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 0.5)
  ret double %r
}
define double @tgt.wrong.root_of_minus_infinity(double %x) {
  %s = call double @llvm.sqrt.f64(double %x)
  %r = call double @llvm.fabs.f64(double %s)
  ret double %r
}

define i1 @src.wrong.bound_behind_arithmetic(float %x) {
  %y = fmul float %x, 3.0
  %z = fadd float %y, 1.0
  %c = fcmp olt float %z, 100.0
  ret i1 %c
}
define i1 @tgt.wrong.bound_behind_arithmetic(float %x) {
  %y = fmul float %x, 3.0
  %z = fadd float %y, 1.0
  %c = fcmp ole float %z, 100.0
  ret i1 %c
}

define double @src.wrong.root_of_minus_zero(double %x) {
  %r = call ninf double @pow(double %x, double 0.5)
  ret double %r
}
define double @tgt.wrong.root_of_minus_zero(double %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}

; The sign that nsz picks may follow an operand whose sign is undef.
define double @src.ok.nsz_of_undef_zero() {
  %zero = select i1 undef, double 0.0, double -0.0
  %r = fadd nsz double 0.0, %zero
  ret double %r
}

define double @tgt.ok.nsz_of_undef_zero() {
  %zero = select i1 undef, double 0.0, double -0.0
  ret double %zero
}

define double @src.wrong.sum_of_undef_zero() {
  %zero = select i1 undef, double 0.0, double -0.0
  %r = fadd double 0.0, %zero
  ret double %r
}

define double @tgt.wrong.sum_of_undef_zero() {
  %zero = select i1 undef, double 0.0, double -0.0
  ret double %zero
}

; The lanes that a value is cut into vary together, so joined again they stay within its bounds.
define float @src.ok.undef_in_lanes(float noundef %x) {
  %some = uitofp i64 undef to float
  %r = fsub float %x, %some
  ret float %r
}

define float @tgt.ok.undef_in_lanes(float noundef %x) {
  %some = uitofp i64 undef to float
  %r = fsub float %x, %some
  %lanes = bitcast float %r to <2 x i16>
  %flipped = xor <2 x i16> %lanes, splat (i16 5)
  %restored = xor <2 x i16> %flipped, splat (i16 5)
  %joined = bitcast <2 x i16> %restored to float
  ret float %joined
}

define float @src.wrong.undef_in_swapped_lanes(float noundef %x) {
  %some = uitofp i64 undef to float
  %r = fsub float %x, %some
  ret float %r
}

define float @tgt.wrong.undef_in_swapped_lanes(float noundef %x) {
  %some = uitofp i64 undef to float
  %r = fsub float %x, %some
  %lanes = bitcast float %r to <2 x i16>
  %swapped = shufflevector <2 x i16> %lanes, <2 x i16> poison, <2 x i32> <i32 1, i32 0>
  %joined = bitcast <2 x i16> %swapped to float
  ret float %joined
}
