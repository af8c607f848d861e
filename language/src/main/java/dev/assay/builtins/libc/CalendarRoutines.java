package dev.assay.builtins.libc;

import dev.assay.arith.FloatFormat;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.format.FormatException;
import dev.assay.builtins.format.TimeFormat;
import dev.assay.builtins.format.TimeParser;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Conversions between seconds, {@code struct tm} and text. Local time is UTC. */
public final class CalendarRoutines implements Routines {
  private static final int INT_FIELDS = 9;
  private static final String LOCAL_ZONE = "UTC";

  private final Guest guest;

  public CalendarRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    String zone = name.contains("gm") ? "GMT" : LOCAL_ZONE;
    return switch (name) {
      case "difftime" ->
          a -> FloatFormat.DOUBLE.wideFromDouble((double) (a.signed(0) - a.signed(1)));
      case "gmtime", "localtime" ->
          a -> breakDown(guest.loadSignedWord(a.pointer(0)), sharedParts(), zone);
      case "gmtime_r", "localtime_r" ->
          a -> breakDown(guest.loadSignedWord(a.pointer(0)), a.pointer(1), zone);
      case "mktime", "timegm" -> a -> normalize(a.pointer(0), zone);
      case "strftime" ->
          a ->
              format(
                  a.pointer(0),
                  a.unsigned(1),
                  fields(guest, a.pointer(3)).format(guest.string(a.pointer(2))));
      case "strptime" -> a -> parse(a.pointer(0), guest.string(a.pointer(1)), a.pointer(2));
      case "asctime", "asctime_r" -> a -> describe(a.pointer(0), a);
      case "ctime", "ctime_r" ->
          a -> describe(breakDown(guest.loadSignedWord(a.pointer(0)), sharedParts(), zone), a);
      case "tzset" -> _ -> Values.VOID;
      default -> null;
    };
  }

  /** Callers fill in only the fields that they need, so the rest may be undefined. */
  public static TimeFormat fields(Guest guest, Pointer parts) {
    int[] field = new int[INT_FIELDS];
    Arrays.setAll(field, i -> (int) guest.loadFrozen(parts.plus(4L * i), 32));
    Pointer zone = guest.word(offsetField(guest, parts), 1);
    String name =
        guest.memory().isDereferenceable(zone, guest.platform().wordBytes())
                && guest.memory().load(zone, Type.PTR, 1) instanceof Pointer text
                && guest.memory().isDereferenceable(text, 1)
            ? guest.string(text)
            : LOCAL_ZONE;
    return new TimeFormat(
        field[0], field[1], field[2], field[3], field[4], field[5], field[6], field[7], name);
  }

  /** The distance from UTC, which the zone's name follows. */
  private static Pointer offsetField(Guest guest, Pointer parts) {
    return parts.plus(DataLayout.alignUp(4L * INT_FIELDS, guest.platform().wordBytes()));
  }

  private Pointer sharedParts() {
    return guest.object("of gmtime", 56);
  }

  private Pointer breakDown(long seconds, Pointer parts, String zone) {
    try {
      LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
      int[] fields = {
        time.getSecond(),
        time.getMinute(),
        time.getHour(),
        time.getDayOfMonth(),
        time.getMonthValue() - 1,
        time.getYear() - 1900,
        time.getDayOfWeek().getValue() % 7,
        time.getDayOfYear() - 1,
        0
      };
      for (int i = 0; i < INT_FIELDS; i++) {
        guest.storeInt(parts.plus(4L * i), fields[i]);
      }
      guest.storeWord(offsetField(guest, parts), 0);
      guest.storePointer(guest.word(offsetField(guest, parts), 1), guest.literal(zone));
      return parts;
    } catch (DateTimeException _) {
      guest.setErrno(Errno.EOVERFLOW);
      return Pointer.NULL;
    }
  }

  private long normalize(Pointer parts, String zone) {
    try {
      long seconds = fields(guest, parts).epochSecond();
      breakDown(seconds, parts, zone);
      return seconds;
    } catch (DateTimeException _) {
      return guest.fail(Errno.EOVERFLOW);
    }
  }

  private int format(Pointer buffer, long size, String text) {
    if (Long.compareUnsigned(text.length(), size) >= 0) {
      return 0;
    }
    guest.writeString(buffer, text);
    return text.length();
  }

  private Pointer parse(Pointer text, String pattern, Pointer parts) {
    TimeParser parser = new TimeParser(guest.lookahead(text));
    try {
      if (!parser.parse(pattern)) {
        return Pointer.NULL;
      }
    } catch (FormatException e) {
      throw Fault.unsupported("strptime, when " + e.getMessage());
    }
    parser.fields().forEach((index, value) -> guest.storeInt(parts.plus(4L * index), value));
    return text.plus(parser.consumed());
  }

  private Pointer describe(Pointer parts, Arguments arguments) {
    if (parts.isNull()) {
      return parts;
    }
    Pointer text = arguments.count() > 1 ? arguments.pointer(1) : guest.object("of asctime", 128);
    guest.writeString(text, fields(guest, parts).format("%c\n"));
    return text;
  }
}
