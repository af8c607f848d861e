package dev.assay.builtins.format;

/** A format string to which C gives no meaning. */
public final class FormatException extends Exception {
  private static final long serialVersionUID = 1L;

  FormatException(String message) {
    super(message);
  }
}
