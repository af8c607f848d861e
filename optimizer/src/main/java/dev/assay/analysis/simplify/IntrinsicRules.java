package dev.assay.analysis.simplify;

import dev.assay.analysis.BitFacts;
import dev.assay.arith.Flags;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Call;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The identities of intrinsics. */
final class IntrinsicRules {
  private static final Set<Intrinsic> ROUNDINGS =
      Set.of(
          Intrinsic.FLOOR,
          Intrinsic.CEIL,
          Intrinsic.TRUNC,
          Intrinsic.ROUND,
          Intrinsic.ROUNDEVEN,
          Intrinsic.RINT,
          Intrinsic.NEARBYINT);

  private IntrinsicRules() {}

  static @Nullable Value simplify(Call call, DataLayout layout) {
    Intrinsic intrinsic = call.intrinsic();
    if (intrinsic == null || call.argumentCount() == 0 || call.tail() == Call.Tail.MUSTTAIL) {
      return null;
    }
    Value x = call.argument(0);
    IntPredicate order = BitFacts.extremumOrder(call);
    if (order != null) {
      Value chosen = CompareRules.simplify(order, x, call.argument(1), layout, 0);
      Value strictly = CompareRules.simplify(order.strict(), x, call.argument(1), layout, 0);
      boolean defined = !(x instanceof UndefConstant || call.argument(1) instanceof UndefConstant);
      return !defined
          ? null
          : chosen != null && IntegerRules.isAllOnes(chosen)
              ? x
              : strictly != null && IntegerRules.isZero(strictly) ? call.argument(1) : null;
    }
    Intrinsic inner = x instanceof Call operand ? operand.intrinsic() : null;
    if (ROUNDINGS.contains(intrinsic)) {
      return inner != null && ROUNDINGS.contains(inner) ? x : null;
    }
    return switch (intrinsic) {
      case BSWAP, BITREVERSE -> inner == intrinsic ? ((Call) x).argument(0) : null;
      // Under nsz the inner call may give a negative zero.
      case FABS ->
          inner == intrinsic && (call.hasFlag(Flags.NSZ) || !((Call) x).hasFlag(Flags.NSZ))
              ? x
              : null;
      case ABS -> inner == intrinsic || BitFacts.of(x).isNonNegative() ? x : null;
      case COPYSIGN, MINNUM, MAXNUM, MINIMUM, MAXIMUM -> x.equals(call.argument(1)) ? x : null;
      case UADD_SAT, SADD_SAT ->
          IntegerRules.isZero(call.argument(1))
              ? x
              : IntegerRules.isZero(x) ? call.argument(1) : null;
      case USUB_SAT, SSUB_SAT ->
          IntegerRules.isZero(call.argument(1))
              ? x
              : x.equals(call.argument(1)) ? Constants.zero(call.type()) : null;
      case FSHL, FSHR ->
          IntegerRules.isZero(call.argument(2))
              ? call.argument(intrinsic == Intrinsic.FSHL ? 0 : 1)
              : null;
      default -> null;
    };
  }
}
