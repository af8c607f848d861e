package dev.assay.source;

import java.util.regex.Pattern;

/**
 * Makes text from a user's file safe to show, so that it can neither drive a terminal nor end a
 * line.
 */
public final class Printable {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\t]]");

  private Printable() {}

  /** The text with a question mark for each control character but the tab. */
  public static String of(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }
}
