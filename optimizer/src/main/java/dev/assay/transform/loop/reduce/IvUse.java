package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.Scev;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Type;
import dev.assay.ir.Use;
import dev.assay.transform.loop.ExitTest;
import org.jspecify.annotations.Nullable;

/**
 * An operand that is an affine recurrence, of an instruction that is not one.
 *
 * @param place the instruction before which a replacement is computed
 * @param group the value without its constant {@code offset}, which uses a constant apart share
 * @param home the block in which a replacement runs; null if it runs in every iteration
 * @param weight its expected runs in one iteration
 * @param afterIncrement whether the counters have their next values by then
 */
record IvUse(
    Use operand,
    Scev.AddRec value,
    Scev.AddRec group,
    long offset,
    Kind kind,
    Instruction place,
    @Nullable BasicBlock home,
    double weight,
    boolean afterIncrement) {
  /** What the user can do with a formula. */
  sealed interface Kind {}

  /** The address of a load or store, which may fold into an addressing mode. */
  record Address(Type access) implements Kind {}

  /**
   * A compare with an invariant. An exit {@code test} may move to any counter, and so compare with
   * zero.
   */
  record Compare(IntCompare compare, Scev other, @Nullable ExitTest test) implements Kind {}

  /** Any other use, which needs the value in a register. */
  record Other() implements Kind {}
}
