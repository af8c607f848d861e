package dev.assay.runtime;

import dev.assay.ir.Instruction;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A poison scalar. It is made off the fast path, so it can afford to remember where it came from.
 *
 * @param origin the instruction that made it, or null for a constant or an input
 * @param explanation put into words only for a report, as most poison is never used
 */
public record Poison(@Nullable Instruction origin, Supplier<String> explanation) {
  public static final Poison CONSTANT = new Poison(null, "a poison constant");

  public Poison(@Nullable Instruction origin, String reason) {
    this(origin, () -> reason);
  }

  /** The explanation is no part of the value. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Poison poison && Objects.equals(origin, poison.origin);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(origin);
  }

  public String reason() {
    return explanation.get();
  }
}
