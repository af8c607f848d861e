package dev.assay.builtins.format;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;

/**
 * The fields of a {@code struct tm}, as {@code strftime} writes them in the C locale and in UTC.
 */
public record TimeFormat(
    int second, int minute, int hour, int day, int month, int year, int weekday, int dayOfYear) {
  private static final List<String> DAYS =
      List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");
  private static final List<String> MONTHS =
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
      boolean unpadded = cursor.anyOf("-EO").contains("-");
      String rest = cursor.accept('%') ? "%" + cursor.until('%') : cursor.until('%');
      String field = rest.isEmpty() ? "%" : field(rest.charAt(0));
      text.append(unpadded ? field.replaceFirst("^[0 ]+(?=.)", "") : field);
      text.append(rest, Math.min(1, rest.length()), rest.length());
    }
    return text.toString();
  }

  private String field(char specifier) {
    int fullYear = year + 1900;
    int clockHour = (hour + 11) % 12 + 1;
    return switch (specifier) {
      case 'a' -> name(DAYS, weekday, 3);
      case 'A' -> name(DAYS, weekday, Integer.MAX_VALUE);
      case 'b', 'h' -> name(MONTHS, month, 3);
      case 'B' -> name(MONTHS, month, Integer.MAX_VALUE);
      case 'c' -> format("%a %b %e %T %Y");
      case 'C' -> digits(Math.floorDiv(fullYear, 100), 2);
      case 'd' -> digits(day, 2);
      case 'D', 'x' -> format("%m/%d/%y");
      case 'e' -> spaced(day);
      case 'F' -> format("%Y-%m-%d");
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
      case 'r' -> format("%I:%M:%S %p");
      case 'R' -> format("%H:%M");
      case 'S' -> digits(second, 2);
      case 't' -> "\t";
      case 'T', 'X' -> format("%H:%M:%S");
      case 'u' -> digits((weekday + 6) % 7 + 1, 1);
      case 'U' -> digits((dayOfYear + 7 - weekday) / 7, 2);
      case 'V' -> digits(date().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
      case 'w' -> digits(weekday, 1);
      case 'W' -> digits((dayOfYear + 7 - (weekday + 6) % 7) / 7, 2);
      case 'y' -> digits(Math.floorMod(fullYear, 100), 2);
      case 'Y' -> digits(fullYear, 1);
      case 'z' -> "+0000";
      case 'Z' -> "GMT";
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
