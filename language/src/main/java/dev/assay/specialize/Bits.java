package dev.assay.specialize;

/**
 * The bits of an int, float or double, as a zero-extended long. The interpreter holds every number
 * so; keeping the source lets generated code compute in the narrow type, with no conversions.
 */
public record Bits(Term source) implements Term {
  @Override
  public Class<?> type() {
    return long.class;
  }
}
