package dev.assay.builtins;

import dev.assay.ir.CallSite;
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
    return List.of();
  }

  /** The operation that combines two lanes, if this is an integer reduction. */
  public static @Nullable LaneOp reductionStep(CallSite call) {
    return null;
  }

  /** Any intrinsic's full meaning, or null if it is unsupported. */
  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    return null;
  }
}
