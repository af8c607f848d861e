package dev.assay.builtins.format;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;

/**
 * The fields of a {@code struct tm}, as {@code strftime} writes them in the C locale and in UTC.
 */
public record TimeFormat(
    int second,
    int minute,
    int hour,
    int day,
    int month,
    int year,
    int weekday,
    int dayOfYear,
    String zone) {
  private static final String NUMERIC = "CdegGHIjklmMsSuUVwWyY";
  private static final String PADDED_WITH_SPACES = "ekl";
  private static final int MAX_WIDTH = 1 << 16;
  static final List<String> DAYS =
      List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");
  static final List<String> MONTHS =
      List.of(
          "January",
          "February",
          "March",
          "April",
          "May",
          "June",
          "July",
          "August",
          "September",
          "October",
          "November",
          "December");

  public String format(String pattern) {
    StringBuilder text = new StringBuilder();
    FormatCursor cursor = new FormatCursor(pattern);
    text.append(cursor.until('%'));
    while (cursor.accept('%')) {
      String flags = cursor.anyOf("_-0^#");
      int width = Math.min(cursor.number(0), MAX_WIDTH);
      var _ = cursor.anyOf("EO");
      String rest = cursor.accept('%') ? "%" + cursor.until('%') : cursor.until('%');
      text.append(rest.isEmpty() ? "%" : padded(rest.charAt(0), flags, width));
      text.append(rest, Math.min(1, rest.length()), rest.length());
    }
    return text.toString();
  }

  /**
   * Seconds since 1970, with fields outside their ranges carried over.
   *
   * @throws java.time.DateTimeException if the year is out of range
   */
  public long epochSecond() {
    return LocalDateTime.of(1900, 1, 1, 0, 0)
        .plusMonths(12L * year + month)
        .plusDays(day - 1L)
        .plusHours(hour)
        .plusMinutes(minute)
        .plusSeconds(second)
        .toEpochSecond(ZoneOffset.UTC);
  }

  /** The pattern that a conversion stands for. */
  static String expansion(char specifier) {
    return switch (specifier) {
      case 'c' -> "%a %b %e %T %Y";
      case 'D', 'x' -> "%m/%d/%y";
      case 'F' -> "%Y-%m-%d";
      case 'r' -> "%I:%M:%S %p";
      case 'R' -> "%H:%M";
      case 'T', 'X' -> "%H:%M:%S";
      default -> throw new IllegalArgumentException("%" + specifier + " stands for no pattern");
    };
  }

  private String padded(char specifier, String flags, int width) {
    String usual = field(specifier);
    boolean numeric = NUMERIC.indexOf(specifier) >= 0;
    String body =
        numeric
            ? usual.replaceFirst("^[0 ]+(?=.)", "")
            : flags.contains("^") ? usual.toUpperCase(Locale.ROOT) : usual;
    boolean zeros =
        flags.contains("0")
            || (numeric
                && PADDED_WITH_SPACES.indexOf(specifier) < 0
                && !flags.contains("_")
                && !flags.contains("-"));
    int missing = Math.max(width, flags.contains("-") ? 0 : usual.length()) - body.length();
    return (zeros ? "0" : " ").repeat(Math.max(0, missing)) + body;
  }

  private String field(char specifier) {
    int fullYear = year + 1900;
    int clockHour = (hour + 11) % 12 + 1;
    return switch (specifier) {
      case 'a' -> name(DAYS, weekday, 3);
      case 'A' -> name(DAYS, weekday, Integer.MAX_VALUE);
      case 'b', 'h' -> name(MONTHS, month, 3);
      case 'B' -> name(MONTHS, month, Integer.MAX_VALUE);
      case 'c', 'D', 'F', 'r', 'R', 'T', 'x', 'X' -> format(expansion(specifier));
      case 'C' -> digits(Math.floorDiv(fullYear, 100), 2);
      case 'd' -> digits(day, 2);

      case 'e' -> spaced(day);

      case 'g' -> digits(Math.floorMod(date().get(IsoFields.WEEK_BASED_YEAR), 100), 2);
      case 'G' -> digits(date().get(IsoFields.WEEK_BASED_YEAR), 1);
      case 'H' -> digits(hour, 2);
      case 'I' -> digits(clockHour, 2);
      case 'j' -> digits(dayOfYear + 1, 3);
      case 'k' -> spaced(hour);
      case 'l' -> spaced(clockHour);
      case 'm' -> digits(month + 1, 2);
      case 'M' -> digits(minute, 2);
      case 'n' -> "\n";
      case 'p' -> hour < 12 ? "AM" : "PM";
      case 'P' -> hour < 12 ? "am" : "pm";
      case 's' -> Math.abs((long) year) < 400_000_000 ? Long.toString(epochSecond()) : "-1";
      case 'S' -> digits(second, 2);
      case 't' -> "\t";

      case 'u' -> digits((weekday + 6) % 7 + 1, 1);
      case 'U' -> digits((dayOfYear + 7 - weekday) / 7, 2);
      case 'V' -> digits(date().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
      case 'w' -> digits(weekday, 1);
      case 'W' -> digits((dayOfYear + 7 - (weekday + 6) % 7) / 7, 2);
      case 'y' -> digits(Math.floorMod(fullYear, 100), 2);
      case 'Y' -> digits(fullYear, 1);
      case 'z' -> "+0000";
      case 'Z' -> zone;
      case '%' -> "%";
      default -> "%" + specifier;
    };
  }

  /** The calendar repeats every 400 years, which keeps any year within the JDK's range. */
  private LocalDate date() {
    return LocalDate.of(1900 + year % 400_000_000, 1, 1).plusDays(dayOfYear);
  }

  private static String name(List<String> names, int index, int limit) {
    String name = index >= 0 && index < names.size() ? names.get(index) : "?";
    return name.substring(0, Math.min(limit, name.length()));
  }

  private static String digits(int value, int width) {
    return new Field("0", width, -1, 'd').integer(value);
  }

  private static String spaced(int value) {
    return new Field("", 2, -1, 'd').integer(value);
  }
}
