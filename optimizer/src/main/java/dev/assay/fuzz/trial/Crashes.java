package dev.assay.fuzz.trial;

import java.util.List;
import java.util.stream.Stream;

/** Describes an exception from Assay's own code. */
final class Crashes {
  private static final int FRAMES = 8;

  private Crashes() {}

  /**
   * The exception's class and the innermost method outside the libraries and the IR, which only
   * report misuse.
   */
  static String cause(Throwable crash) {
    return crash.getClass().getSimpleName()
        + Stream.of(crash.getStackTrace())
            .filter(frame -> frame.getClassName().matches("dev\\.assay\\.(?!ir\\.|arith\\.).*"))
            .findFirst()
            .map(
                frame ->
                    " in "
                        + frame.getClassName().replaceAll(".*\\.", "")
                        + "."
                        + frame.getMethodName())
            .orElse("");
  }

  static List<String> details(Throwable crash) {
    return Stream.concat(Stream.of(crash.toString()), frames(crash.getStackTrace()).stream())
        .toList();
  }

  /** The innermost ones of Assay's own. */
  static List<String> frames(StackTraceElement[] stack) {
    return Stream.of(stack)
        .filter(frame -> frame.getClassName().startsWith("dev.assay."))
        .limit(FRAMES)
        .map(frame -> "  in " + frame)
        .toList();
  }
}
