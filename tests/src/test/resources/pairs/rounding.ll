; Constrained arithmetic in other rounding modes than to nearest.

define float @src.wrong.rounding_zero_subtracted(float noundef %a) strictfp {
  %r = call float @llvm.experimental.constrained.fsub.f32(float %a, float 0.0, metadata !"round.dynamic", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.wrong.rounding_zero_subtracted(float noundef %a) strictfp {
  ret float %a
}

define float @src.ok.zero_subtracted_upward(float noundef %a) strictfp {
  %r = call float @llvm.experimental.constrained.fsub.f32(float %a, float 0.0, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.ok.zero_subtracted_upward(float noundef %a) strictfp {
  %r = call float @llvm.experimental.constrained.fmul.f32(float %a, float 1.0, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret float %r
}

define float @src.wrong.rounding_third_folded() strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 3.0, metadata !"round.dynamic", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.wrong.rounding_third_folded() strictfp {
  ret float 0x3FD5555560000000
}

define float @src.wrong.rounding_assumed(float noundef %a) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.wrong.rounding_assumed(float noundef %a) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float 1.0, metadata !"round.tonearest", metadata !"fpexcept.ignore")
  ret float %r
}

define float @src.ok.third_downward() strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 3.0, metadata !"round.downward", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.ok.third_downward() strictfp {
  ret float 0x3FD5555540000000
}

define float @src.ok.third_upward() strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 3.0, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.ok.third_upward() strictfp {
  ret float 0x3FD5555560000000
}

define float @src.ok.negative_third_toward_zero() strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float -1.0, float 3.0, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.ok.negative_third_toward_zero() strictfp {
  ret float 0xBFD5555540000000
}

define float @src.ok.overflow_toward_zero() strictfp {
  %r = call float @llvm.experimental.constrained.fmul.f32(float 0x47EFFFFFE0000000, float 4.0, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.ok.overflow_toward_zero() strictfp {
  ret float 0x47EFFFFFE0000000
}

define float @src.ok.underflow_upward() strictfp {
  %r = call float @llvm.experimental.constrained.fmul.f32(float 0x36A0000000000000, float 0.125, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.ok.underflow_upward() strictfp {
  ret float 0x36A0000000000000
}

define float @src.ok.exact_in_any_mode() strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 2.0, metadata !"round.dynamic", metadata !"fpexcept.ignore")
  ret float %r
}

define float @tgt.ok.exact_in_any_mode() strictfp {
  ret float 3.0
}
