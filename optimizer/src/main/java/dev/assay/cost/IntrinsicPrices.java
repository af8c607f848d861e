package dev.assay.cost;

import dev.assay.ir.Intrinsic;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.target.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each intrinsic becomes in machine code. */
final class IntrinsicPrices {
  private final OperationPrices prices;
  private final LanePrices lanes;

  IntrinsicPrices(OperationPrices prices, LanePrices lanes) {
    this.prices = prices;
    this.lanes = lanes;
  }

  /** Whether an intrinsic only informs the optimizer, and leaves no code. */
  static boolean vanishes(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case ANNOTATION,
          ARITHMETIC_FENCE,
          ASSUME,
          CODEVIEW_ANNOTATION,
          DBG_ASSIGN,
          DBG_DECLARE,
          DBG_LABEL,
          DBG_VALUE,
          DONOTHING,
          EXPECT,
          EXPECT_WITH_PROBABILITY,
          EXPERIMENTAL_NOALIAS_SCOPE_DECL,
          EXPERIMENTAL_WIDENABLE_CONDITION,
          FAKE_USE,
          INVARIANT_END,
          INVARIANT_START,
          IS_CONSTANT,
          LAUNDER_INVARIANT_GROUP,
          LIFETIME_END,
          LIFETIME_START,
          OBJECTSIZE,
          PSEUDOPROBE,
          PTR_ANNOTATION,
          SIDEEFFECT,
          SSA_COPY,
          STRIP_INVARIANT_GROUP,
          VA_END,
          VAR_ANNOTATION ->
          true;
      default -> false;
    };
  }

  List<Charge> of(Intrinsic intrinsic, Type type) {
    if (vanishes(intrinsic)) {
      return List.of();
    }
    List<Charge> listed = intrinsic == Intrinsic.MASKED_LOAD ? prices.maskedLoad(type) : null;
    if (listed != null) {
      return listed;
    }
    Operation operation = operationOf(intrinsic);
    if (operation != null) {
      return intrinsic.baseName().startsWith("llvm.vector.reduce.")
              && type instanceof VectorType vector
          ? lanes.reduction(operation, vector, false)
          : prices.of(operation, type);
    }
    return switch (intrinsic) {
      case SCMP, UCMP ->
          Charge.both(
              Charge.times(
                  prices.of(
                      type instanceof VectorType ? Operation.ICMP : Operation.ICMP_VALUE, type),
                  2,
                  ""),
              prices.of(Operation.SUB, type));
      case MAXIMUM, MINIMUM, MAXIMUMNUM, MINIMUMNUM, IS_FPCLASS ->
          Charge.both(prices.of(Operation.FMINMAX, type), prices.of(Operation.FCMP, type));
      case FPTOSI_SAT, FPTOUI_SAT, LRINT, LLRINT ->
          Charge.both(prices.of(Operation.FMINMAX, type), prices.of(Operation.FROUND, type));
      case VECTOR_REVERSE ->
          type instanceof VectorType vector
              ? lanes.shuffle(ShuffleKind.REVERSE, vector)
              : List.of();
      case VECTOR_EXTRACT, VECTOR_INSERT, VECTOR_SPLICE_LEFT, VECTOR_SPLICE_RIGHT ->
          type instanceof VectorType vector
              ? lanes.shuffle(ShuffleKind.INTERLEAVE, vector)
              : List.of();
      case MASKED_LOAD,
          MASKED_STORE,
          MASKED_GATHER,
          MASKED_SCATTER,
          MASKED_EXPANDLOAD,
          MASKED_COMPRESSSTORE ->
          Charge.times(
              Charge.both(prices.of(Operation.LOAD, type.scalar()), prices.of(Operation.TRANSFER)),
              type.lanes(),
              "lane by lane");
      case PREFETCH -> prices.onWord(Operation.LOAD);
      case TRAP,
          DEBUGTRAP,
          UBSANTRAP,
          STACKSAVE,
          STACKRESTORE,
          FRAMEADDRESS,
          RETURNADDRESS,
          EH_TYPEID_FOR,
          THREAD_POINTER,
          VSCALE,
          CANONICALIZE ->
          prices.of(Operation.COPY);
      case THREADLOCAL_ADDRESS, STEPVECTOR -> prices.of(Operation.GLOBAL);
      case VA_START, VA_COPY -> Charge.times(prices.onWord(Operation.STORE), 3, "");
      default ->
          Charge.times(prices.libraryCall(intrinsic.baseName()), type.lanes(), "lane by lane");
    };
  }

  /** The one operation that an intrinsic is, or that a reduction repeats. */
  private static @Nullable Operation operationOf(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case ABS -> Operation.ABS;
      case SMIN, SMAX, VECTOR_REDUCE_SMIN, VECTOR_REDUCE_SMAX -> Operation.SMINMAX;
      case UMIN, UMAX, VECTOR_REDUCE_UMIN, VECTOR_REDUCE_UMAX -> Operation.UMINMAX;
      case CTPOP -> Operation.CTPOP;
      case CTLZ -> Operation.CTLZ;
      case CTTZ -> Operation.CTTZ;
      case BSWAP -> Operation.BSWAP;
      case BITREVERSE -> Operation.BITREVERSE;
      case FSHL, FSHR -> Operation.FUNNEL;
      case SADD_SAT, SSUB_SAT, SSHL_SAT -> Operation.SSAT;
      case UADD_SAT, USUB_SAT, USHL_SAT -> Operation.USAT;
      case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW, SSUB_WITH_OVERFLOW, USUB_WITH_OVERFLOW ->
          Operation.ADD_OVERFLOW;
      case SMUL_WITH_OVERFLOW, UMUL_WITH_OVERFLOW, SMUL_FIX, UMUL_FIX, SMUL_FIX_SAT, UMUL_FIX_SAT ->
          Operation.MUL_OVERFLOW;
      case FABS -> Operation.FABS;
      case COPYSIGN -> Operation.COPYSIGN;
      case SQRT -> Operation.SQRT;
      case FMA -> Operation.FMA;
      case FMULADD -> Operation.FMULADD;
      case MINNUM,
          MAXNUM,
          VECTOR_REDUCE_FMIN,
          VECTOR_REDUCE_FMAX,
          VECTOR_REDUCE_FMINIMUM,
          VECTOR_REDUCE_FMAXIMUM ->
          Operation.FMINMAX;
      case FLOOR, CEIL, TRUNC, RINT, NEARBYINT, ROUND, ROUNDEVEN -> Operation.FROUND;
      case VECTOR_REDUCE_ADD, VECTOR_PARTIAL_REDUCE_ADD -> Operation.ADD;
      case VECTOR_REDUCE_MUL -> Operation.MUL;
      case VECTOR_REDUCE_AND, PTRMASK -> Operation.AND;
      case VECTOR_REDUCE_OR -> Operation.OR;
      case VECTOR_REDUCE_XOR -> Operation.XOR;
      case VECTOR_REDUCE_FADD, VECTOR_PARTIAL_REDUCE_FADD -> Operation.FADD;
      case VECTOR_REDUCE_FMUL -> Operation.FMUL;
      default -> null;
    };
  }
}
