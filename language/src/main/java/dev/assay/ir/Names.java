package dev.assay.ir;

import java.nio.charset.StandardCharsets;

/** Spelling of names and strings, which are bytes: each {@code char} holds one. */
public final class Names {
  private static final String HEX = "0123456789ABCDEF";

  private Names() {}

  /** The name as it follows {@code %} or {@code @}: bare if it can be, otherwise quoted. */
  public static String identifier(String name) {
    boolean bare = !name.isEmpty() && (name.charAt(0) < '0' || name.charAt(0) > '9');
    for (int i = 0; bare && i < name.length(); i++) {
      bare = isBare(name.charAt(i));
    }
    return bare ? name : quoted(name);
  }

  /** The name as it follows {@code !}, where odd bytes are escaped but never quoted. */
  public static String metadataIdentifier(String name) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if ((isBare(c) || c == '$') && (i > 0 || c < '0' || c > '9')) {
        out.append(c);
      } else {
        escape(c, out);
      }
    }
    return out.toString();
  }

  /** The string in double quotes, with escapes for all but printable ASCII. */
  public static String quoted(String bytes) {
    StringBuilder out = new StringBuilder(bytes.length() + 2).append('"');
    for (int i = 0; i < bytes.length(); i++) {
      char c = bytes.charAt(i);
      if (c == '\\') {
        out.append("\\\\");
      } else if (c >= ' ' && c <= '~' && c != '"') {
        out.append(c);
      } else {
        escape(c, out);
      }
    }
    return out.append('"').toString();
  }

  /** Reads a name or string of the IR as UTF-8, to show it to a person. */
  public static String decode(String bytes) {
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }

  /** The inverse of {@link #decode}, for a name that a person typed. */
  public static String encode(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
  }

  private static boolean isBare(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '.'
        || c == '_'
        || c == '-';
  }

  private static void escape(char c, StringBuilder out) {
    out.append('\\').append(HEX.charAt((c >> 4) & 15)).append(HEX.charAt(c & 15));
  }
}
