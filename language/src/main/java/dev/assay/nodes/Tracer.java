package dev.assay.nodes;

import dev.assay.ir.Instruction;
import dev.assay.ir.Value;
import org.jspecify.annotations.Nullable;

/** Hears of every instruction, in order. */
@FunctionalInterface
public interface Tracer {
  /**
   * Calls, stores and terminators are told before they run, and the rest after.
   *
   * @param shown the result, or the operand that is stored, returned or branched on
   * @param value the value of {@code shown}
   */
  void trace(Instruction instruction, @Nullable Value shown, Object value);
}
