package dev.assay.validate.input;

/** Names for the places that an input fills. A key follows from the path to its place. */
public final class Keys {
  /**
   * For the object at address 0, which only a function that is {@code null_pointer_is_valid} can
   * reach.
   */
  public static final long AT_NULL = 6;

  public static final long ROUNDING = 7;

  /** How many objects there may be that no one pointer owns. */
  static final int SPANS = 32;

  private static final long FIRST_SPAN = 8;
  private static final long ARGUMENTS = 1;
  private static final long GLOBALS = 2;
  private static final long CALLS = 3;
  private static final long ALLOCATIONS = 4;

  private static final long CAPTURES = 5;

  private Keys() {}

  public static long argument(int index) {
    return child(ARGUMENTS, index);
  }

  /** For a scalar of a vector or an aggregate, counted through all levels. */
  public static long element(long whole, int index) {
    return child(whole, -1L - index);
  }

  public static long global(String name) {
    long key = GLOBALS;
    for (int i = 0; i < name.length(); i++) {
      key = child(key, name.charAt(i));
    }
    return key;
  }

  /** For the call that is the {@code ordinal}th of that callee. */
  public static long call(long callee, long ordinal) {
    return child(child(CALLS, callee), ordinal);
  }

  /** For the objects of a real call, in the order in which they were found. */
  static long captured(int ordinal) {
    return child(CAPTURES, ordinal);
  }

  static long span(int ordinal) {
    return FIRST_SPAN + ordinal;
  }

  static boolean isSpan(long key) {
    return key >= FIRST_SPAN && key < FIRST_SPAN + SPANS;
  }

  public static long allocation(int ordinal) {
    return child(ALLOCATIONS, ordinal);
  }

  public static long child(long parent, long step) {
    long mixed = (parent * 0x2545F4914F6CDD1DL + step + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 31)) * 0xBF58476D1CE4E5B9L;
    return mixed ^ (mixed >>> 29);
  }
}
