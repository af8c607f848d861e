package dev.assay.builtins.intrinsic;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatBinaryOp;
import dev.assay.arith.FloatOp;
import dev.assay.arith.IntBinaryOp;
import dev.assay.arith.IntOp;
import dev.assay.ir.CallSite;
import dev.assay.ir.Type;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Machine;
import dev.assay.semantics.FloatArithmetic;
import dev.assay.semantics.FloatPairing;
import dev.assay.semantics.IntArithmetic;
import dev.assay.semantics.LaneOp;
import dev.assay.semantics.Lifting;
import java.util.BitSet;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The intrinsics that combine the lanes of a vector, always from first to last. */
public final class Reductions {
  private static final String PLAIN = "vector.reduce.";
  private static final String PREDICATED = "vp.reduce.";
  private static final String PARTIAL = "vector.partial.reduce.";

  private Reductions() {}

  /** Whether the call reduces every lane of one vector to a scalar. */
  public static boolean isPlain(CallSite call) {
    return call.intrinsic() != null && new Site(call).name().startsWith(PLAIN);
  }

  /** The operation that combines two lanes, if the call is to any kind of reduction. */
  public static @Nullable LaneOp step(CallSite call) {
    Site site = new Site(call);
    String name = site.name();
    if (!name.startsWith(PLAIN) && !name.startsWith(PREDICATED) && !name.startsWith(PARTIAL)) {
      return null;
    }
    String operation =
        name.substring(name.indexOf("reduce.") + "reduce.".length()).split("\\.", 2)[0];
    Type type = site.result();
    int flags = site.flags() | (name.startsWith(PARTIAL) ? Flags.REASSOC : Flags.NONE);
    return switch (operation) {
      case "add", "mul", "and", "or", "xor" ->
          new IntArithmetic(IntOp.valueOf(operation.toUpperCase(Locale.ROOT)), Flags.NONE, type);
      case "smin", "smax", "umin", "umax" ->
          new IntegerLanes.Binary(IntBinaryOp.valueOf(operation.toUpperCase(Locale.ROOT)), type);
      case "fadd" -> new FloatArithmetic(FloatOp.FADD, flags, type);
      case "fmul" -> new FloatArithmetic(FloatOp.FMUL, flags, type);
      case "fmin" -> new FloatPairing(FloatBinaryOp.MINNUM, flags, type);
      case "fmax" -> new FloatPairing(FloatBinaryOp.MAXNUM, flags, type);
      case "fminimum" -> new FloatPairing(FloatBinaryOp.MINIMUM, flags, type);
      case "fmaximum" -> new FloatPairing(FloatBinaryOp.MAXIMUM, flags, type);
      default -> null;
    };
  }

  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    LaneOp step = step(call);
    if (step == null) {
      return null;
    }
    String name = new Site(call).name();
    if (name.startsWith(PARTIAL)) {
      return a -> partial(machine, step, (Object[]) a[0], (Object[]) a[1]);
    }
    if (name.startsWith(PREDICATED)) {
      return a ->
          fold(machine, step, a[0], (Object[]) a[1], MaskedIntrinsics.active(machine, a[2], a[3]));
    }
    boolean hasStart = call.argumentCount() == 2;
    return a -> {
      Object[] lanes = (Object[]) a[hasStart ? 1 : 0];
      BitSet rest = new BitSet();
      rest.set(hasStart ? 0 : 1, lanes.length);
      return fold(machine, step, hasStart ? a[0] : lanes[0], lanes, rest);
    };
  }

  private static Object fold(
      Machine machine, LaneOp step, Object start, Object[] lanes, BitSet taken) {
    Object total = start;
    for (int lane = taken.nextSetBit(0); lane >= 0; lane = taken.nextSetBit(lane + 1)) {
      total = Lifting.scalar(machine, step, total, lanes[lane]);
    }
    return total;
  }

  /** Which lane takes which addend is open, so only the sum of the result's lanes is defined. */
  private static Object partial(Machine machine, LaneOp step, Object[] start, Object[] lanes) {
    Object[] totals = start.clone();
    for (int lane = 0; lane < lanes.length; lane++) {
      totals[lane % totals.length] =
          Lifting.scalar(machine, step, totals[lane % totals.length], lanes[lane]);
    }
    machine.choices().follow();
    return totals;
  }
}
