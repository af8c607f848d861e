package dev.assay.target;

import dev.assay.source.InputException;
import dev.assay.source.Position;
import dev.assay.source.SourceFile;
import dev.assay.source.Suggestion;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A word of a target file, with the ways to read it. Each fails with a message at the word. */
record Word(String text, Position position) {
  private static final double MAX_NUMBER = 1e6;

  /** The lines that say something, each as its words. {@code #} starts a comment. */
  static List<List<Word>> lines(SourceFile file) {
    byte[] bytes = file.bytes();
    List<List<Word>> lines = new ArrayList<>();
    List<Word> line = new ArrayList<>();

    boolean inComment = false;
    int start = file.start();
    for (int i = start; i <= bytes.length; i++) {
      byte next = i < bytes.length ? bytes[i] : (byte) '\n';
      boolean endsLine = next == '\n' || next == '\r';
      if (next == 0 && !inComment) {
        throw new InputException(
            file.at(i), "a target file is UTF-8 text, but this has a zero byte, as UTF-16 does");
      }
      if (endsLine || inComment || next == ' ' || next == '\t' || next == '#') {
        if (i > start) {
          line.add(
              new Word(
                  new String(bytes, start, i - start, StandardCharsets.UTF_8), file.at(start)));
        }
        start = i + 1;
        inComment = !endsLine && (inComment || next == '#');
      }
      if (endsLine && !line.isEmpty()) {
        lines.add(line);
        line = new ArrayList<>();
      }
    }
    return lines;
  }

  /** How a target file spells a constant of an enum. */
  static String keyword(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static <E extends Enum<E>> Map<String, E> keywords(E[] constants) {
    Map<String, E> keywords = new LinkedHashMap<>();
    for (E constant : constants) {
      keywords.put(keyword(constant), constant);
    }
    return keywords;
  }

  InputException error(String reason) {
    return new InputException(position, reason);
  }

  InputException unknown(String what, Collection<String> known) {
    String hint = Suggestion.didYouMean(text, known);
    if (hint.isEmpty() && known.size() <= 12) {
      hint = "; expected one of " + String.join(", ", known);
    }
    return error("unknown " + what + " " + this + hint);
  }

  <T> T oneOf(String what, Map<String, T> known) {
    T value = known.get(text);
    if (value == null) {
      throw unknown(what, known.keySet());
    }
    return value;
  }

  List<Word> split(String separator) {
    List<Word> parts = new ArrayList<>();
    int start = 0;
    while (start <= text.length()) {
      int found = text.indexOf(separator, start);
      int end = found < 0 ? text.length() : found;
      parts.add(
          new Word(text.substring(start, end), position.file().at(position.offset() + start)));
      start = end + separator.length();
    }
    return parts;
  }

  /** The part before {@code =}, or all of the word. */
  Word key() {
    return split("=").getFirst();
  }

  /** The part after {@code =}. */
  Word value() {
    List<Word> parts = split("=");
    if (parts.size() != 2) {
      throw error("expected " + parts.getFirst().text + "=VALUE, with no spaces");
    }
    return parts.get(1);
  }

  long integer(long min, long max) {
    try {
      long value = Long.parseLong(text);
      if (value < min || value > max) {
        throw error("expected a number from " + min + " to " + max + ", not " + text);
      }
      return value;
    } catch (NumberFormatException _) {
      throw error("expected a whole number, not " + this);
    }
  }

  /** A register width: a power of two, or zero where that is allowed. */
  int width(int min, int max) {
    int bits = (int) integer(min, max);
    if (bits != 0 && (bits < Byte.SIZE || Integer.bitCount(bits) != 1)) {
      throw error("a width must be a power of two, and at least 8");
    }
    return bits;
  }

  double number() {
    try {
      double value = Double.parseDouble(text);
      if (value >= 0 && value <= MAX_NUMBER && Character.isDigit(text.charAt(text.length() - 1))) {
        return value;
      }
      throw error("expected a number from 0 to 1000000, not " + this);
    } catch (NumberFormatException _) {
      throw error("expected a number, not " + this);
    }
  }

  Range range() {
    List<Word> ends = split("..");
    if (ends.size() > 2) {
      throw error("expected a range such as -256..255, not " + this);
    }
    long min = ends.getFirst().integer(Long.MIN_VALUE, Long.MAX_VALUE);
    return new Range(min, ends.getLast().integer(min, Long.MAX_VALUE));
  }

  MachineType type() {
    Optional<MachineType> type = MachineType.parse(text);
    if (type.isEmpty()) {
      throw error("expected a type such as i32, f64 or v4i32, not " + this);
    }
    return type.get();
  }

  /** Quoted, with what cannot be seen spelled out. */
  @Override
  public String toString() {
    StringBuilder shown = new StringBuilder("'");
    text.codePoints()
        .limit(60)
        .forEach(
            c ->
                shown.append(
                    c > ' ' && c < 127
                        ? Character.toString(c)
                        : String.format(Locale.ROOT, "<U+%04X>", c)));
    return shown.append('\'').toString();
  }
}
