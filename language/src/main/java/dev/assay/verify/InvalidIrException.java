package dev.assay.verify;

import dev.assay.ir.GlobalValue;
import dev.assay.ir.Instruction;
import dev.assay.source.InputException;
import dev.assay.source.Position;
import org.jspecify.annotations.Nullable;

/**
 * IR that breaks a rule. It is bad input if it was read, and a fault of the pass if it was made.
 */
public final class InvalidIrException extends InputException {
  private static final long serialVersionUID = 1L;

  private final String summary;

  private InvalidIrException(@Nullable Position position, String problem, String place) {
    super(position, position == null ? problem + " (" + place + ")" : problem);
    summary = problem + " (" + place + ")";
  }

  static InvalidIrException at(Instruction instruction, String problem) {
    return new InvalidIrException(
        instruction.position(), problem, "in " + instruction.function() + ": " + instruction);
  }

  static InvalidIrException at(GlobalValue global, String problem) {
    return new InvalidIrException(global.position(), problem, "in " + global);
  }

  /**
   * The problem with the instruction as it is now, which after a pass differs from its source line.
   */
  public String summary() {
    return summary;
  }
}
