package dev.assay.cli;

import dev.assay.runtime.Fault;

/** The exit statuses that scripts rely on. */
public final class ExitStatus {
  public static final int OK = 0;

  /** A counterexample, or an accuracy limit exceeded. */
  public static final int FOUND = 1;

  public static final int BAD_INPUT = 2;
  public static final int INCONCLUSIVE = 3;

  /** A fault in Assay itself; the number is sysexits' EX_SOFTWARE. */
  public static final int INTERNAL_ERROR = 70;

  public static final int UNDEFINED = 120;
  public static final int UNSUPPORTED = 121;
  public static final int LIMIT = 122;

  private ExitStatus() {}

  static int of(Fault fault) {
    return switch (fault.kind()) {
      case UNDEFINED -> UNDEFINED;
      case UNSUPPORTED -> UNSUPPORTED;
      case LIMIT, ENDLESS -> LIMIT;
    };
  }
}
