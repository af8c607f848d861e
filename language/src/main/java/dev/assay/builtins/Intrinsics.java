package dev.assay.builtins;

import dev.assay.builtins.intrinsic.ConstrainedArithmetic;
import dev.assay.builtins.intrinsic.HintIntrinsics;
import dev.assay.builtins.intrinsic.LaneIntrinsics;
import dev.assay.builtins.intrinsic.MaskedIntrinsics;
import dev.assay.builtins.intrinsic.MemoryIntrinsics;
import dev.assay.builtins.intrinsic.Reductions;
import dev.assay.builtins.intrinsic.VectorIntrinsics;
import dev.assay.builtins.intrinsic.X86Intrinsics;
import dev.assay.ir.CallSite;
import dev.assay.ir.IntType;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Machine;
import dev.assay.semantics.LaneOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the meaning of a call to an intrinsic. */
public final class Intrinsics {
  private Intrinsics() {}

  /**
   * The operation, if the intrinsic works lane by lane on its leading arguments; one for each field
   * if its result is a struct. Otherwise none.
   */
  public static List<LaneOp> laneOps(CallSite call) {
    return LaneIntrinsics.find(call);
  }

  /** The operation that combines two lanes, if this is an integer reduction. */
  public static @Nullable LaneOp reductionStep(CallSite call) {
    return call.functionType().result() instanceof IntType && Reductions.isPlain(call)
        ? Reductions.step(call)
        : null;
  }

  /**
   * Any intrinsic's full meaning, or null if it is unsupported. It takes the call's arguments, and
   * after them the inputs of its operand bundles.
   */
  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    Builtin rounded = ConstrainedArithmetic.bind(machine, call);
    if (rounded != null) {
      return rounded;
    }
    List<LaneOp> ops = laneOps(call);
    if (!ops.isEmpty()) {
      return LaneIntrinsics.bind(machine, ops);
    }
    Builtin found = MemoryIntrinsics.bind(machine, call);
    found = found != null ? found : HintIntrinsics.bind(machine, call);
    found = found != null ? found : X86Intrinsics.bind(machine, call);
    found = found != null ? found : Reductions.bind(machine, call);
    found = found != null ? found : MaskedIntrinsics.bind(machine, call);
    return found != null ? found : VectorIntrinsics.bind(machine, call);
  }
}
