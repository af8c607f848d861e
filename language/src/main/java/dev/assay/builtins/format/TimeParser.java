package dev.assay.builtins.format;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** One run of a {@code strptime} pattern over its input, in the C locale. */
public final class TimeParser {
  // The places of the fields among the ints of a struct tm.
  private static final int SECOND = 0;
  private static final int MINUTE = 1;
  private static final int HOUR = 2;
  private static final int DAY = 3;
  private static final int MONTH = 4;
  private static final int YEAR = 5;
  private static final int WEEKDAY = 6;
  private static final int DAY_OF_YEAR = 7;

  /** Two digits below this are a year of the 21st century. */
  private static final int FIRST_SHORT_YEAR = 69;

  private final Lookahead input;
  private final Map<Integer, Integer> fields = new TreeMap<>();
  private int consumed;
  private boolean twelveHours;
  private boolean afternoon;

  public TimeParser(Lookahead input) {
    this.input = input;
  }

  /** Says whether the input matches the whole pattern. */
  public boolean parse(String pattern) throws FormatException {
    if (!match(pattern)) {
      return false;
    }
    if (twelveHours) {
      fields.computeIfPresent(HOUR, (_, hour) -> hour % 12 + (afternoon ? 12 : 0));
    }
    Integer year = fields.get(YEAR);
    Integer month = fields.get(MONTH);
    Integer day = fields.get(DAY);
    if (year != null && month != null && day != null) {
      LocalDate date = LocalDate.of(1900 + year, month + 1, 1).plusDays(day - 1L);
      fields.putIfAbsent(WEEKDAY, date.getDayOfWeek().getValue() % 7);
      fields.putIfAbsent(DAY_OF_YEAR, date.getDayOfYear() - 1);
    }
    return true;
  }

  /** The fields that the input gave, by their place. */
  public Map<Integer, Integer> fields() {
    return fields;
  }

  public int consumed() {
    return consumed;
  }

  private boolean match(String pattern) throws FormatException {
    FormatCursor cursor = new FormatCursor(pattern);
    boolean matching = true;
    while (matching && !cursor.atEnd()) {
      char c = cursor.next();
      matching =
          c == '%' ? conversion(cursor.specifier("aAbBhcdeDFHIjmMnprRStTwxXyY%")) : literal(c);
    }
    return matching;
  }

  private boolean literal(char c) {
    if (CharacterClass.SPACE.contains(c)) {
      consumed = input.skipSpace(consumed);
      return true;
    }
    return input.at(consumed++) == c;
  }

  private boolean conversion(char specifier) throws FormatException {
    twelveHours = specifier == 'I' || (twelveHours && specifier != 'H');
    return switch (specifier) {
      case 'a', 'A' -> name(WEEKDAY, TimeFormat.DAYS);
      case 'b', 'B', 'h' -> name(MONTH, TimeFormat.MONTHS);
      case 'd', 'e' -> number(DAY, 1, 31, day -> day);
      case 'H' -> number(HOUR, 0, 23, hour -> hour);
      case 'I' -> number(HOUR, 1, 12, hour -> hour);
      case 'j' -> number(DAY_OF_YEAR, 1, 366, day -> day - 1);
      case 'm' -> number(MONTH, 1, 12, month -> month - 1);
      case 'M' -> number(MINUTE, 0, 59, minute -> minute);
      case 'S' -> number(SECOND, 0, 61, second -> second);
      case 'w' -> number(WEEKDAY, 0, 6, day -> day);
      case 'y' -> number(YEAR, 0, 99, year -> year < FIRST_SHORT_YEAR ? year + 100 : year);
      case 'Y' -> number(YEAR, 0, 9999, year -> year - 1900);
      case 'p' -> {
        afternoon = word("pm");
        yield afternoon || word("am");
      }
      case 'n', 't' -> literal(' ');
      case '%' -> literal('%');
      default -> match(TimeFormat.expansion(specifier));
    };
  }

  private boolean number(int field, int least, int most, IntUnaryOperator stored) {
    int start = input.skipSpace(consumed);
    int value = 0;
    for (consumed = start;
        consumed - start < Integer.toString(most).length()
            && 10 * value <= most
            && CharacterClass.DIGIT.contains(input.at(consumed));
        consumed++) {
      value = 10 * value + input.at(consumed) - '0';
    }
    fields.put(field, stored.applyAsInt(value));
    return consumed > start && value >= least && value <= most;
  }

  private boolean name(int field, List<String> names) {
    for (int i = 0; i < names.size(); i++) {
      if (word(names.get(i)) || word(names.get(i).substring(0, 3))) {
        fields.put(field, i);
        return true;
      }
    }
    return false;
  }

  private boolean word(String word) {
    boolean found = input.hasWord(consumed, word);
    consumed += found ? word.length() : 0;
    return found;
  }
}
