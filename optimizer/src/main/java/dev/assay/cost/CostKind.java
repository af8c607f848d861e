package dev.assay.cost;

import dev.assay.target.Price;
import java.util.Locale;

/** What a cost measures. In each kind an add of two registers costs 1. */
public enum CostKind {
  /** Time among independent work. A unit that is half as plentiful as the adders costs 2. */
  THROUGHPUT,
  /** Cycles until the result is ready. */
  LATENCY,
  /** Machine instructions. */
  CODE_SIZE,
  /**
   * Machine instructions, but at least 1 for every four cycles of latency. A multiply or a load
   * costs about 1 and a divide several, so this suits budgets of "a few cheap operations".
   */
  SIZE_LATENCY;

  private static final double CYCLES_PER_INSTRUCTION = 4;

  /** The spelling on the command line. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** This kind's reading of a price. */
  public double of(Price price) {
    return switch (this) {
      case THROUGHPUT -> price.throughput();
      case LATENCY -> price.latency();
      case CODE_SIZE -> price.size();
      case SIZE_LATENCY ->
          Math.max(price.size(), Math.floor(price.latency() / CYCLES_PER_INSTRUCTION));
    };
  }

  @Override
  public String toString() {
    return keyword();
  }
}
