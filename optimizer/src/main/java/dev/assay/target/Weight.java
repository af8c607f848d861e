package dev.assay.target;

import dev.assay.source.Position;
import org.jspecify.annotations.Nullable;

/**
 * The share of its price that an operation costs in one context: 0 if it always disappears there,
 * and 1 if it never does.
 */
public record Weight(ContextRule rule, double size, double throughput, @Nullable Position position)
    implements Entry {
  @Override
  public String name() {
    return "context " + rule.keyword();
  }
}
