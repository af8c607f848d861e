package dev.assay.runtime;

import dev.assay.ir.Instruction;
import org.jspecify.annotations.Nullable;

/**
 * A poison scalar. It is made off the fast path, so it can afford to remember where it came from.
 *
 * @param origin the instruction that made it, or null for a constant or an input
 */
public record Poison(@Nullable Instruction origin, String reason) {
  public static final Poison CONSTANT = new Poison(null, "a poison constant");
}
