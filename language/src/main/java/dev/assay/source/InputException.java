package dev.assay.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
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

  /** A failure of the file system, as in {@code cannot read 'x.ll': permission denied}. */
  public static InputException cannot(String action, Object file, IOException cause) {
    String why =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or directory";
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException _ -> "a file is in the way";
          case FileSystemException other when other.getReason() != null -> other.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    return new InputException(
        "cannot " + action + " '" + file + "': " + why.toLowerCase(Locale.ROOT));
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
