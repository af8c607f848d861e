package dev.assay.builtins.format;

/** A position in a format string, with the pieces of syntax that printing and scanning share. */
final class FormatCursor {
  private final String format;
  private int index;

  FormatCursor(String format) {
    this.format = format;
  }

  boolean atEnd() {
    return index == format.length();
  }

  boolean accept(char c) {
    boolean found = !atEnd() && format.charAt(index) == c;
    index += found ? 1 : 0;
    return found;
  }

  char next() throws FormatException {
    if (atEnd()) {
      throw new FormatException("the format ends inside a conversion");
    }
    return format.charAt(index++);
  }

  /** The text up to the next {@code c}, or to the end. */
  String until(char c) {
    int start = index;
    int found = format.indexOf(c, start);
    index = found < 0 ? format.length() : found;
    return format.substring(start, index);
  }

  String anyOf(String characters) {
    int start = index;
    while (!atEnd() && characters.indexOf(format.charAt(index)) >= 0) {
      index++;
    }
    return format.substring(start, index);
  }

  int number(int otherwise) {
    String digits = anyOf("0123456789");
    return digits.isEmpty()
        ? otherwise
        : (int) ParsedInteger.parse(Lookahead.of(digits), 10, false).value(32, true);
  }

  /** The argument that a POSIX {@code n$} names, counted from zero; -1 if there is none. */
  int position() {
    int start = index;
    int number = number(0);
    if (number > 0 && accept('$')) {
      return number - 1;
    }
    index = start;
    return -1;
  }

  LengthModifier length() {
    if (accept('h')) {
      return accept('h') ? LengthModifier.CHAR : LengthModifier.SHORT;
    }
    if (accept('l')) {
      return accept('l') ? LengthModifier.LONG_LONG : LengthModifier.LONG;
    }
    if (accept('z') || accept('t')) {
      return LengthModifier.LONG;
    }
    if (accept('j') || accept('q')) {
      return LengthModifier.LONG_LONG;
    }
    return accept('L') ? LengthModifier.LONG_DOUBLE : LengthModifier.NONE;
  }

  char specifier(String known) throws FormatException {
    char specifier = next();
    if (known.indexOf(specifier) < 0) {
      String shown =
          CharacterClass.GRAPH.contains(specifier)
              ? "" + specifier
              : "\\%02X".formatted((int) specifier);
      throw new FormatException("the format has the unknown conversion %" + shown);
    }
    return specifier;
  }
}
