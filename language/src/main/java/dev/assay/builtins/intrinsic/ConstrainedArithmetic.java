package dev.assay.builtins.intrinsic;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatOp;
import dev.assay.arith.Rounding;
import dev.assay.arith.SoftFloat;
import dev.assay.arith.WideInt;
import dev.assay.ir.CallSite;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Violation;
import dev.assay.semantics.FloatArithmetic;
import dev.assay.semantics.LaneOp;
import dev.assay.semantics.Lifting;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The constrained {@code fadd}, {@code fsub}, {@code fmul} and {@code fdiv}, in the rounding mode
 * that the world outside has set.
 */
public final class ConstrainedArithmetic extends LaneOp {
  private static final Map<String, Rounding> MODES =
      Map.of(
          "round.tonearest",
          Rounding.NEAREST_EVEN,
          "round.upward",
          Rounding.UPWARD,
          "round.downward",
          Rounding.DOWNWARD,
          "round.towardzero",
          Rounding.TOWARD_ZERO);

  private final FloatOp op;
  private final FloatFormat format;
  private final Rounding rounding;

  private ConstrainedArithmetic(FloatOp op, Site site, Rounding rounding) {
    super(site.flags(), site.result(), site.result(), site.result());
    this.op = op;
    this.format = Site.formatOf(site.result());
    this.rounding = rounding;
  }

  /** Null if the call is something else, or if the mode is always to nearest. */
  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    Site site = new Site(call);
    FloatOp op =
        Stream.of(FloatOp.FADD, FloatOp.FSUB, FloatOp.FMUL, FloatOp.FDIV)
            .filter(each -> site.is("experimental.constrained." + each.keyword()))
            .findFirst()
            .orElse(null);
    if (op == null
        || !machine.externals().variesRounding()
        || !site.result().isFloatOrFloatVector()
        || !Site.formatOf(site.result()).isSupported()
        || site.words().contains("round.tonearestaway")) {
      return null;
    }
    Rounding assumed =
        site.words().stream().map(MODES::get).filter(Objects::nonNull).findFirst().orElse(null);
    return arguments -> {
      Rounding mode = machine.externals().rounding(assumed);
      if (assumed != null && mode != assumed) {
        throw Fault.undefined(
            Violation.BROKEN_PROMISE, "the rounding mode is not the one that the call assumes");
      }
      return Lifting.apply(
          machine,
          mode == Rounding.NEAREST_EVEN
              ? new FloatArithmetic(op, site.flags(), site.result())
              : new ConstrainedArithmetic(op, site, mode),
          arguments[0],
          arguments[1]);
    };
  }

  @Override
  public Object meaning() {
    return rounding;
  }

  @Override
  public long apply(long a, long b, long c) {
    return apply(format.widen(a), format.widen(b), format.widen(c)).low();
  }

  @Override
  public WideInt apply(WideInt a, WideInt b, WideInt c) {
    return SoftFloat.directed(op, a, b, format, rounding);
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return Flags.hasAny(flags(), Flags.NNAN | Flags.NINF);
  }
}
