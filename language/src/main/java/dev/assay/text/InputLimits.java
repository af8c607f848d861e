package dev.assay.text;

/** The most that the parser accepts. Each is well above what compilers emit. */
public final class InputLimits {
  /** The size of one file. */
  public static final int FILE_BYTES = 1 << 30;

  /**
   * How deep types, constants or inline metadata may be nested. It bounds all recursion over them.
   */
  public static final int NESTING = 256;

  /** The characters in one number. */
  public static final int LITERAL_LENGTH = 20_000;

  public static final int VECTOR_LANES = 1 << 20;

  /** The spelled-out length of a named type that is not a struct. */
  static final int TYPE_ALIAS_LENGTH = 4096;

  private InputLimits() {}
}
