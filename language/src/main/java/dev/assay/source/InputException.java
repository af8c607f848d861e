package dev.assay.source;

import org.jspecify.annotations.Nullable;

/** Bad input. The message is complete and meant for the user: place, cause and source line. */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Position position;
  private final String reason;

  public InputException(@Nullable Position position, String reason) {
    super(reason);
    this.position = position;
    this.reason = reason;
  }

  /** An error that has no place in a file, such as a file that cannot be opened. */
  public InputException(String reason) {
    this(null, reason);
  }

  public @Nullable Position position() {
    return position;
  }

  /** The cause alone, without place or excerpt. */
  public String reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return position == null
        ? "error: " + reason
        : position + ": error: " + reason + "\n" + position.excerpt();
  }
}
