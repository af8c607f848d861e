package dev.assay.builtins.format;

/** The size that a conversion of {@code printf} or {@code scanf} names. */
public enum LengthModifier {
  NONE,
  CHAR,
  SHORT,
  /** Also {@code size_t} and {@code ptrdiff_t}, which are as wide on the supported platforms. */
  LONG,
  LONG_LONG,
  LONG_DOUBLE;

  public int integerWidth(int longWidth) {
    return switch (this) {
      case NONE -> 32;
      case CHAR -> 8;
      case SHORT -> 16;
      case LONG -> longWidth;
      case LONG_LONG, LONG_DOUBLE -> 64;
    };
  }
}
