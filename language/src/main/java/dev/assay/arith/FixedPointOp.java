package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/**
 * Fixed-point multiplication and division. The LangRef leaves the direction of rounding open; these
 * round down, as LLVM's code generators do.
 */
public enum FixedPointOp {
  SMUL("smul.fix", true, false, false),
  UMUL("umul.fix", false, false, false),
  SMUL_SAT("smul.fix.sat", true, false, true),
  UMUL_SAT("umul.fix.sat", false, false, true),
  SDIV("sdiv.fix", true, true, false),
  UDIV("udiv.fix", false, true, false),
  SDIV_SAT("sdiv.fix.sat", true, true, true),
  UDIV_SAT("udiv.fix.sat", false, true, true);

  private final String keyword;
  private final boolean signed;
  private final boolean divides;
  private final boolean saturates;

  FixedPointOp(String keyword, boolean signed, boolean divides, boolean saturates) {
    this.keyword = keyword;
    this.signed = signed;
    this.divides = divides;
    this.saturates = saturates;
  }

  /** The intrinsic's name, without {@code llvm.} and type suffixes. */
  public String keyword() {
    return keyword;
  }

  public boolean isDivision() {
    return divides;
  }

  @TruffleBoundary
  public WideInt apply(WideInt a, WideInt b, int scale) {
    WideInt result = unbounded(a, b, scale);
    if (fits(result, a.width())) {
      return result.trunc(a.width());
    }
    WideInt least = signed ? WideInt.signedMin(a.width()) : WideInt.zero(a.width());
    return result.isNegative() ? least : least.not();
  }

  /** Whether this divides by zero, or overflows without saturating. */
  @TruffleBoundary
  public boolean isUndefined(WideInt a, WideInt b, int scale) {
    return (divides && b.isZero()) || (!saturates && !fits(unbounded(a, b, scale), a.width()));
  }

  private boolean fits(WideInt result, int width) {
    return signed ? result.fitsSigned(width) : result.fitsUnsigned(width);
  }

  private WideInt unbounded(WideInt a, WideInt b, int scale) {
    int width = 2 * a.width() + 2;
    WideInt x = a.extend(width, signed);
    WideInt y = b.extend(width, signed);
    if (!divides) {
      return x.mul(y).ashr(scale);
    }
    WideInt quotient = x.shl(scale).sdiv(y);
    boolean roundedUp = x.isNegative() != y.isNegative() && !x.shl(scale).srem(y).isZero();
    return roundedUp ? quotient.add(-1) : quotient;
  }
}
