package dev.assay.target;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a target file can put a price on. The names are part of the file format: a constant may be
 * added, but never renamed or removed.
 */
public enum Operation {
  ADD(Domain.INTEGER, Unit.ISSUE),
  SUB(Domain.INTEGER, Unit.ISSUE),
  AND(Domain.INTEGER, Unit.ISSUE),
  OR(Domain.INTEGER, Unit.ISSUE),
  XOR(Domain.INTEGER, Unit.ISSUE),
  MUL(Domain.INTEGER, Unit.MULTIPLY),
  SHL(Domain.INTEGER, Unit.SHIFT),
  LSHR(Domain.INTEGER, Unit.SHIFT),
  ASHR(Domain.INTEGER, Unit.SHIFT),
  SHL_CONST(Domain.INTEGER, Unit.SHIFT),
  LSHR_CONST(Domain.INTEGER, Unit.SHIFT),
  ASHR_CONST(Domain.INTEGER, Unit.SHIFT),
  UDIV(Domain.INTEGER, Unit.DIVIDE),
  SDIV(Domain.INTEGER, Unit.DIVIDE),
  UREM(Domain.INTEGER, Unit.DIVIDE),
  SREM(Domain.INTEGER, Unit.DIVIDE),
  UDIV_CONST(Domain.INTEGER, Unit.MULTIPLY),
  SDIV_CONST(Domain.INTEGER, Unit.MULTIPLY),
  UREM_CONST(Domain.INTEGER, Unit.MULTIPLY),
  SREM_CONST(Domain.INTEGER, Unit.MULTIPLY),
  SDIV_POW2(Domain.INTEGER, Unit.SHIFT),
  SREM_POW2(Domain.INTEGER, Unit.SHIFT),

  FNEG(Domain.FLOAT, Unit.SHUFFLE),
  FADD(Domain.FLOAT, Unit.FLOAT),
  FSUB(Domain.FLOAT, Unit.FLOAT),
  FMUL(Domain.FLOAT, Unit.FLOAT_MULTIPLY),
  FDIV(Domain.FLOAT, Unit.DIVIDE),
  FREM(Domain.FLOAT, Unit.BRANCH),

  /** A compare that feeds a branch or a select. Free where the branch itself compares. */
  ICMP(Domain.INTEGER, Unit.ISSUE),
  /** A test for zero that feeds a branch. */
  ICMP_ZERO(Domain.SCALAR_INTEGER, Unit.ISSUE),
  /** A compare whose result is needed in a register. */
  ICMP_VALUE(Domain.SCALAR_INTEGER, Unit.ISSUE),
  FCMP(Domain.FLOAT, Unit.FLOAT),
  SELECT(Domain.ANY, Unit.SHIFT),

  TRUNC(Domain.CAST, Unit.ISSUE),
  ZEXT(Domain.CAST, Unit.ISSUE),
  SEXT(Domain.CAST, Unit.ISSUE),
  FPTRUNC(Domain.CAST, Unit.FLOAT),
  FPEXT(Domain.CAST, Unit.FLOAT),
  FPTOUI(Domain.CAST, Unit.FLOAT),
  FPTOSI(Domain.CAST, Unit.FLOAT),
  UITOFP(Domain.CAST, Unit.FLOAT),
  SITOFP(Domain.CAST, Unit.FLOAT),
  /** A move between the integer and the floating-point registers. */
  TRANSFER(Domain.NONE, Unit.SHUFFLE),

  LOAD(Domain.ANY, Unit.LOAD),
  STORE(Domain.ANY, Unit.STORE),
  ATOMIC(Domain.NONE, Unit.STORE),
  FENCE(Domain.NONE, Unit.STORE),
  COPY(Domain.NONE, Unit.ISSUE),
  /** Putting a constant in a register. An integer's type is the narrowest that holds its value. */
  CONSTANT(Domain.ANY, Unit.ISSUE),
  /** Putting the address of a global in a register. */
  GLOBAL(Domain.NONE, Unit.ISSUE),
  JUMP(Domain.NONE, Unit.BRANCH),
  BRANCH(Domain.NONE, Unit.BRANCH),
  CALL(Domain.NONE, Unit.BRANCH),
  RET(Domain.NONE, Unit.BRANCH),
  /** What a wrongly predicted branch loses. */
  MISPREDICT(Domain.NONE, Unit.ISSUE),
  /** The body of a run-time library routine that stands in for a missing instruction. */
  LIBRARY(Domain.NONE, Unit.ISSUE),

  ABS(Domain.INTEGER, Unit.ISSUE),
  SMINMAX(Domain.INTEGER, Unit.ISSUE),
  UMINMAX(Domain.INTEGER, Unit.ISSUE),
  CTPOP(Domain.INTEGER, Unit.MULTIPLY),
  CTLZ(Domain.INTEGER, Unit.MULTIPLY),
  CTTZ(Domain.INTEGER, Unit.MULTIPLY),
  BSWAP(Domain.INTEGER, Unit.SHIFT),
  BITREVERSE(Domain.INTEGER, Unit.ISSUE),
  FUNNEL(Domain.INTEGER, Unit.SHIFT),
  ROTATE_CONST(Domain.INTEGER, Unit.SHIFT),
  SSAT(Domain.INTEGER, Unit.ISSUE),
  USAT(Domain.INTEGER, Unit.ISSUE),
  ADD_OVERFLOW(Domain.SCALAR_INTEGER, Unit.ISSUE),
  MUL_OVERFLOW(Domain.SCALAR_INTEGER, Unit.MULTIPLY),
  FABS(Domain.FLOAT, Unit.SHUFFLE),
  COPYSIGN(Domain.FLOAT, Unit.SHUFFLE),
  SQRT(Domain.FLOAT, Unit.DIVIDE),
  FMA(Domain.FLOAT, Unit.FLOAT_MULTIPLY),
  FMULADD(Domain.FLOAT, Unit.FLOAT_MULTIPLY),
  FMINMAX(Domain.FLOAT, Unit.FLOAT),
  FROUND(Domain.FLOAT, Unit.FLOAT),

  SHUFFLE_BROADCAST(Domain.VECTOR, Unit.SHUFFLE),
  SHUFFLE_REVERSE(Domain.VECTOR, Unit.SHUFFLE),
  SHUFFLE_SELECT(Domain.VECTOR, Unit.VECTOR),
  SHUFFLE_INTERLEAVE(Domain.VECTOR, Unit.SHUFFLE),
  SHUFFLE_ONE(Domain.VECTOR, Unit.SHUFFLE),
  SHUFFLE_TWO(Domain.VECTOR, Unit.SHUFFLE),
  /** Taking the upper half of a vector of the type. */
  SUBVECTOR_EXTRACT(Domain.VECTOR, Unit.SHUFFLE),
  /** Joining two halves into a vector of the type. */
  SUBVECTOR_INSERT(Domain.VECTOR, Unit.SHUFFLE),
  /** Lane 0, then the other lanes of the first 128 bits, then the rest. */
  INSERT_FIRST(Domain.VECTOR, Unit.SHUFFLE),
  INSERT_LOW(Domain.VECTOR, Unit.SHUFFLE),
  INSERT_HIGH(Domain.VECTOR, Unit.SHUFFLE),
  EXTRACT_FIRST(Domain.VECTOR, Unit.SHUFFLE),
  EXTRACT_LOW(Domain.VECTOR, Unit.SHUFFLE),
  EXTRACT_HIGH(Domain.VECTOR, Unit.SHUFFLE),
  /** What extending an extracted lane to a whole register adds to the extract. */
  EXTRACT_ZEXT(Domain.INTEGER_VECTOR, Unit.ISSUE),
  EXTRACT_SEXT(Domain.INTEGER_VECTOR, Unit.ISSUE),
  REDUCE_ADD(Domain.INTEGER_VECTOR, Unit.SHUFFLE),
  REDUCE_MINMAX(Domain.INTEGER_VECTOR, Unit.SHUFFLE),
  /** A load of only some lanes. Types without a price of their own are loaded lane by lane. */
  MASKED_LOAD(Domain.VECTOR, Unit.SHUFFLE);

  /** The types that an operation's price depends on. */
  public enum Domain {
    NONE,
    SCALAR_INTEGER,
    INTEGER,
    FLOAT,
    ANY,
    VECTOR,
    INTEGER_VECTOR,
    /** A source and a destination. */
    CAST;

    public boolean contains(MachineType type) {
      return switch (this) {
        case NONE -> false;
        case SCALAR_INTEGER -> !type.floating() && !type.isVector();
        case INTEGER -> !type.floating();
        case FLOAT -> type.floating();
        case ANY, CAST -> true;
        case VECTOR -> type.isVector();
        case INTEGER_VECTOR -> type.isVector() && !type.floating();
      };
    }
  }

  private final Domain domain;
  private final Unit unit;
  private final String keyword = name().toLowerCase(Locale.ROOT).replace('_', '.');

  Operation(Domain domain, Unit unit) {
    this.domain = domain;
    this.unit = unit;
  }

  public Domain domain() {
    return domain;
  }

  /** The spelling in a target file. */
  public String keyword() {
    return keyword;
  }

  /** The unit that the operation keeps busy when it works on {@code type}. */
  Unit unit(@Nullable MachineType type) {
    if (type == null || type.registerClass() == RegisterClass.INTEGER) {
      return unit;
    }
    if (this == CONSTANT) {
      return Unit.LOAD;
    }
    // Only whole words can be blended without the shuffle network.
    if (this == SHUFFLE_SELECT && type.bits() < Integer.SIZE) {
      return Unit.SHUFFLE;
    }
    if (unit == Unit.ISSUE || unit == Unit.SHIFT) {
      return domain == Domain.CAST ? Unit.SHUFFLE : Unit.VECTOR;
    }
    return unit;
  }
}
