package dev.assay.builtins.cxx;

import static dev.assay.builtins.cxx.StreamBuffer.END;
import static dev.assay.builtins.cxx.StreamState.ENDED;
import static dev.assay.builtins.cxx.StreamState.FAILED;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.SoftFloat;
import dev.assay.arith.WideInt;
import dev.assay.builtins.format.CharacterClass;
import dev.assay.builtins.format.Lookahead;
import dev.assay.builtins.format.ParsedFloat;
import dev.assay.builtins.format.ParsedInteger;
import java.util.function.IntPredicate;

/**
 * Takes characters, words and numbers from a stream's buffer, and notes its end and each failure in
 * the stream's state.
 */
record StreamReader(StreamState state) {
  /** What a {@code sentry} does. Says whether the operation may go ahead. */
  boolean begin(boolean skipsSpace) {
    if (state.begin() && skipsSpace && state.has(StreamState.SKIP_SPACE)) {
      skipSpace();
    }
    return succeedsIf(state.errors() == 0);
  }

  void skipSpace() {
    takeWhile(CharacterClass.SPACE::contains, Long.MAX_VALUE);
  }

  /** In the stream's base. If it has none, the prefix decides. */
  long integer(int width, boolean signed) {
    return integer(width, signed, state.has(StreamState.BASES) ? state.radix() : 0);
  }

  long integer(int width, boolean signed, int base) {
    String sign = takeOne("+-");
    String prefix = base % 16 == 0 && peek() == '0' ? takeOne("0") + takeOne("xX") : "";
    int radix = base != 0 ? base : prefix.isEmpty() ? 10 : prefix.equals("0") ? 8 : 16;
    String digits = takeWhile(c -> c < 128 && Character.digit(c, radix) >= 0, Long.MAX_VALUE);
    ParsedInteger parsed = ParsedInteger.parse(Lookahead.of(sign + prefix + digits), radix, false);
    succeedsIf(parsed.length() > 0 && !parsed.overflows(width, signed));
    return parsed.value(width, signed);
  }

  long truth() {
    if (!state.has(StreamState.BOOLALPHA)) {
      return integer(1, false);
    }
    String expected = peek() == 't' ? "true" : "false";
    boolean matched = expected.chars().allMatch(c -> !takeOne(Character.toString(c)).isEmpty());
    return succeedsIf(matched) && expected.equals("true") ? 1 : 0;
  }

  WideInt floating(FloatFormat format) {
    String text = takeOne("+-") + digits() + takeOne(".") + digits();
    if (text.chars().anyMatch(CharacterClass.DIGIT::contains) && !takeOne("eE").isEmpty()) {
      text += "e" + takeOne("+-") + digits();
    }
    ParsedFloat parsed = ParsedFloat.parse(Lookahead.of(text), format);
    WideInt value =
        succeedsIf(parsed.length() > 0 && parsed.length() == text.length())
            ? parsed.bits()
            : format.zero(false);
    return succeedsIf(!format.isInfinite(value))
        ? value
        : SoftFloat.nextAfter(value, format.zero(false), format);
  }

  /** Of the stream's width, {@code reserved} characters are kept for a terminator. */
  String word(int reserved) {
    long width = state.takeWidth();
    String word =
        takeWhile(
            c -> !CharacterClass.SPACE.contains(c), width > 0 ? width - reserved : Long.MAX_VALUE);
    succeedsIf(!word.isEmpty());
    return word;
  }

  /** Takes the delimiter too, but leaves it out of the result. */
  String line(char delimiter, long limit) {
    String line = takeWhile(c -> c != delimiter, limit);
    boolean delimited = !takeOne(String.valueOf(delimiter)).isEmpty();
    succeedsIf(delimited || (!line.isEmpty() && (state.errors() & ENDED) != 0));
    return line;
  }

  boolean succeedsIf(boolean condition) {
    if (!condition) {
      state.addErrors(FAILED);
    }
    return condition;
  }

  int peek() {
    int next = state.attempt(StreamBuffer::peek, END);
    if (next == END && (state.errors() & StreamState.BAD) == 0) {
      state.addErrors(ENDED);
    }
    return next;
  }

  int take() {
    return succeedsIf(peek() != END) ? state.buffer().take() : END;
  }

  /** The next character if it is one of these, and else nothing. */
  String takeOne(String choices) {
    return takeWhile(c -> choices.indexOf(c) >= 0, 1);
  }

  String takeWhile(IntPredicate accepted, long limit) {
    StringBuilder text = new StringBuilder();
    for (int next; text.length() < limit && (next = peek()) != END && accepted.test(next); ) {
      text.append((char) state.buffer().take());
    }
    return text.toString();
  }

  private String digits() {
    return takeWhile(CharacterClass.DIGIT::contains, Long.MAX_VALUE);
  }
}
