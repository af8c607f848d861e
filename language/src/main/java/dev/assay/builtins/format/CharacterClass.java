package dev.assay.builtins.format;

/** The classes of {@code ctype.h} in the C locale, in the order of their bits in glibc's table. */
public enum CharacterClass {
  UPPER,
  LOWER,
  ALPHA,
  DIGIT,
  XDIGIT,
  SPACE,
  PRINT,
  GRAPH,
  BLANK,
  CNTRL,
  PUNCT,
  ALNUM;

  public boolean contains(int c) {
    return switch (this) {
      case UPPER -> c >= 'A' && c <= 'Z';
      case LOWER -> c >= 'a' && c <= 'z';
      case ALPHA -> UPPER.contains(c) || LOWER.contains(c);
      case DIGIT -> c >= '0' && c <= '9';
      case XDIGIT -> digitValue(c) < 16;
      case SPACE -> c == ' ' || (c >= '\t' && c <= '\r');
      case PRINT -> c >= ' ' && c <= '~';
      case GRAPH -> c > ' ' && c <= '~';
      case BLANK -> c == ' ' || c == '\t';
      case CNTRL -> (c >= 0 && c < ' ') || c == 0x7f;
      case PUNCT -> GRAPH.contains(c) && !ALNUM.contains(c);
      case ALNUM -> ALPHA.contains(c) || DIGIT.contains(c);
    };
  }

  public static int toLower(int c) {
    return UPPER.contains(c) ? c + ('a' - 'A') : c;
  }

  public static int toUpper(int c) {
    return LOWER.contains(c) ? c - ('a' - 'A') : c;
  }

  /** The value of a digit in bases up to 36; more than any base for other characters. */
  static int digitValue(int c) {
    if (DIGIT.contains(c)) {
      return c - '0';
    }
    return ALPHA.contains(c) ? toLower(c) - 'a' + 10 : Integer.MAX_VALUE;
  }
}
