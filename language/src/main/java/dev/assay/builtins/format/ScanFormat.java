package dev.assay.builtins.format;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import java.util.BitSet;
import java.util.Locale;

/** One run of a {@code scanf} format over its input. */
public final class ScanFormat {
  /** Where the converted values go. Each call stands for the next pointer argument. */
  public interface Receiver {
    void integer(long value, int width);

    void address(long value);

    void floating(WideInt bits, FloatFormat format);

    /** With {@code allocate}, POSIX's {@code m} flag, the argument receives a new buffer. */
    void text(String text, boolean terminate, boolean allocate);
  }

  private final FormatCursor cursor;
  private final Lookahead input;
  private final Receiver receiver;
  private final int longWidth;
  private final FloatFormat longDouble;
  private int consumed;
  private int assigned;
  private boolean ranOut;

  public ScanFormat(
      String format, Lookahead input, Receiver receiver, int longWidth, FloatFormat longDouble) {
    this.cursor = new FormatCursor(format);
    this.input = input;
    this.receiver = receiver;
    this.longWidth = longWidth;
    this.longDouble = longDouble;
  }

  /** Gives what {@code scanf} returns. */
  public int run() throws FormatException {
    boolean matching = true;
    while (matching && !cursor.atEnd()) {
      char c = cursor.next();
      if (CharacterClass.SPACE.contains(c)) {
        consumed = input.skipSpace(consumed);
      } else {
        matching = c == '%' ? conversion() : literal(c);
      }
    }
    return ranOut && assigned == 0 ? Lookahead.END : assigned;
  }

  /** The bytes of input that were used up. */
  public int consumed() {
    return consumed;
  }

  private boolean literal(char c) {
    return hasInput() && input.at(consumed) == c && advance(1);
  }

  private boolean conversion() throws FormatException {
    if (cursor.position() >= 0) {
      throw new UnsupportedOperationException("numbered conversions in scanf");
    }
    boolean assign = cursor.anyOf("*'").indexOf('*') < 0;
    int width = cursor.number(0);
    boolean allocate = cursor.accept('m');
    LengthModifier length = cursor.length();
    char specifier = cursor.specifier("diuoxXbfFeEgGaAcs[pn%");
    if (length == LengthModifier.LONG && "cs[".indexOf(specifier) >= 0) {
      throw new UnsupportedOperationException("wide characters in scanf");
    }
    if (specifier == 'n') {
      if (assign) {
        receiver.integer(consumed, length.integerWidth(longWidth));
      }
      return true;
    }
    if (specifier != 'c' && specifier != '[') {
      consumed = input.skipSpace(consumed);
    }
    if (specifier == '%') {
      return literal('%');
    }
    Lookahead field =
        input.window(consumed, width > 0 ? width : specifier == 'c' ? 1 : Integer.MAX_VALUE);
    boolean matched =
        hasInput()
            && switch (specifier) {
              case 'c', 's', '[' -> text(field, specifier, assign, allocate);
              case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'p' ->
                  integer(field, specifier, length, assign);
              default -> floating(field, length, assign);
            };
    assigned += matched && assign ? 1 : 0;
    return matched;
  }

  private boolean integer(Lookahead field, char specifier, LengthModifier length, boolean assign) {
    int base =
        switch (specifier) {
          case 'i' -> 0;
          case 'b' -> 2;
          case 'o' -> 8;
          case 'd', 'u' -> 10;
          default -> 16;
        };
    ParsedInteger parsed = ParsedInteger.parse(field, base, specifier == 'b');
    if (parsed.length() > 0 && assign) {
      long value = parsed.value(64, specifier == 'd' || specifier == 'i');
      if (specifier == 'p') {
        receiver.address(value);
      } else {
        receiver.integer(value, length.integerWidth(longWidth));
      }
    }
    return advance(parsed.length());
  }

  private boolean floating(Lookahead field, LengthModifier length, boolean assign) {
    FloatFormat format =
        switch (length) {
          case LONG -> FloatFormat.DOUBLE;
          case LONG_DOUBLE, LONG_LONG -> longDouble;
          case NONE, CHAR, SHORT -> FloatFormat.FLOAT;
        };
    int start = field.at(0) == '-' || field.at(0) == '+' ? 1 : 0;
    ParsedFloat parsed =
        ParsedFloat.parse(field.hasWord(start, "nan") ? field.window(0, start + 3) : field, format);
    int end = parsed.length();
    // Unlike strtod, scanf cannot give back the start of something longer that did not follow.
    if (end == 0
        || (end == start + 3 && field.hasWord(start, "infi"))
        || (end == start + 1 && field.hasWord(start, "0x"))) {
      return false;
    }
    if (assign) {
      receiver.floating(parsed.bits(), format);
    }
    String text = field.text(start, end).toLowerCase(Locale.ROOT);
    String exponent = text.startsWith("0x") ? "p" : "e";
    if (!text.contains("n") && !text.contains(exponent) && field.hasWord(end, exponent)) {
      end += field.at(end + 1) == '-' || field.at(end + 1) == '+' ? 2 : 1;
    }
    return advance(end);
  }

  private boolean text(Lookahead field, char specifier, boolean assign, boolean allocate)
      throws FormatException {
    BitSet accepted = specifier == '[' ? scanSet() : new BitSet();
    if (specifier != '[') {
      for (int c = 0; c < 256; c++) {
        accepted.set(c, specifier == 'c' || !CharacterClass.SPACE.contains(c));
      }
    }
    int length = 0;
    while (field.at(length) != Lookahead.END && accepted.get(field.at(length))) {
      length++;
    }
    if (length > 0 && assign) {
      receiver.text(field.text(0, length), specifier != 'c', allocate);
    }
    return advance(length);
  }

  private BitSet scanSet() throws FormatException {
    boolean negated = cursor.accept('^');
    String members = cursor.next() + cursor.until(']');
    cursor.next();
    BitSet set = new BitSet();
    for (int i = 0; i < members.length(); i++) {
      boolean range =
          members.charAt(i) == '-'
              && i > 0
              && i + 1 < members.length()
              && members.charAt(i - 1) <= members.charAt(i + 1);
      set.set(members.charAt(range ? i - 1 : i), members.charAt(range ? i + 1 : i) + 1);
    }
    if (negated) {
      set.flip(0, 256);
    }
    return set;
  }

  private boolean hasInput() {
    ranOut = input.at(consumed) == Lookahead.END;
    return !ranOut;
  }

  private boolean advance(int length) {
    consumed += length;
    return length > 0;
  }
}
