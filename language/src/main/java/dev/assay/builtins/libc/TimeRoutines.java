package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.succeeding;

import dev.assay.arith.FloatFormat;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.format.TimeFormat;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Type;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Clocks and the calendar. Local time is UTC, and sleeping moves the clocks on without waiting. */
public final class TimeRoutines implements Routines {
  private static final int CLOCK_REALTIME = 0;
  private static final int INT_FIELDS = 9;

  private final Guest guest;
  private final InstantSource clock;
  private final Instant start;
  private Duration slept = Duration.ZERO;

  public TimeRoutines(Guest guest, InstantSource clock) {
    this.guest = guest;
    this.clock = clock;
    this.start = clock.instant();
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "time" -> a -> time(a.pointer(0));
      case "clock" -> _ -> Duration.between(start, clock.instant()).toNanos() / 1000;
      case "clock_gettime" ->
          succeeding(
              a ->
                  storeTime(
                      a.pointer(1),
                      since(a.integer(0) == CLOCK_REALTIME ? Instant.EPOCH : start),
                      1));
      case "timespec_get" ->
          a -> {
            storeTime(a.pointer(0), since(Instant.EPOCH), 1);
            return a.integer(1);
          };
      case "gettimeofday" -> succeeding(a -> storeTime(a.pointer(0), since(Instant.EPOCH), 1000));
      case "_ZNSt6chrono3_V212system_clock3nowEv" -> _ -> since(Instant.EPOCH).toNanos();
      case "_ZNSt6chrono3_V212steady_clock3nowEv" -> _ -> since(start).toNanos();
      case "getrusage" ->
          succeeding(
              a -> {
                guest.clear(a.pointer(1), 18L * guest.platform().wordBytes());
                storeTime(a.pointer(1), Duration.between(start, clock.instant()), 1000);
              });
      case "clock_nanosleep" ->
          succeeding(
              a ->
                  sleepFor(
                      a.pointer(2),
                      a.integer(1) == 0
                          ? Duration.ZERO
                          : since(a.integer(0) == CLOCK_REALTIME ? Instant.EPOCH : start)));
      case "sleep" -> succeeding(a -> sleep(a.unsigned(0), 0));
      case "usleep" -> succeeding(a -> sleep(0, a.unsigned(0) * 1000));
      case "nanosleep" -> succeeding(a -> sleepFor(a.pointer(0), Duration.ZERO));
      case "difftime" ->
          a -> FloatFormat.DOUBLE.wideFromDouble((double) (a.signed(0) - a.signed(1)));
      case "gmtime", "localtime" ->
          a -> breakDown(guest.loadSignedWord(a.pointer(0)), sharedParts());
      case "gmtime_r", "localtime_r" ->
          a -> breakDown(guest.loadSignedWord(a.pointer(0)), a.pointer(1));
      case "mktime", "timegm" -> a -> normalize(a.pointer(0));
      case "strftime" ->
          a ->
              format(
                  a.pointer(0),
                  a.unsigned(1),
                  fields(guest, a.pointer(3)).format(guest.string(a.pointer(2))));
      case "asctime", "asctime_r" -> a -> describe(a.pointer(0), a);
      case "ctime", "ctime_r" ->
          a -> describe(breakDown(guest.loadSignedWord(a.pointer(0)), sharedParts()), a);
      case "clock_getres" ->
          a -> {
            if (!a.pointer(1).isNull()) {
              storeTime(a.pointer(1), Duration.ofNanos(1), 1);
            }
            return 0;
          };
      case "tzset" -> _ -> Values.VOID;
      default -> null;
    };
  }

  private Duration since(Instant origin) {
    return Duration.between(origin, clock.instant()).plus(slept);
  }

  private void sleepFor(Pointer time, Duration passed) {
    Duration rest =
        Duration.ofSeconds(
                guest.loadWord(time) & Integer.MAX_VALUE, guest.loadWord(guest.word(time, 1)))
            .minus(passed);
    if (rest.isPositive()) {
      sleep(rest.toSeconds(), rest.toNanosPart());
    }
  }

  private void sleep(long seconds, long nanos) {
    slept = slept.plusSeconds(Math.clamp(seconds, 0, 1 << 24)).plusNanos(Math.max(0, nanos));
  }

  private long time(Pointer copy) {
    long seconds = since(Instant.EPOCH).toSeconds();
    if (!copy.isNull()) {
      guest.storeWord(copy, seconds);
    }
    return seconds;
  }

  private void storeTime(Pointer place, Duration time, int nanosPerUnit) {
    guest.storeWord(place, time.toSeconds());
    guest.storeWord(guest.word(place, 1), time.toNanosPart() / nanosPerUnit);
  }

  private Pointer sharedParts() {
    return guest.object("of gmtime", 56);
  }

  private Pointer breakDown(long seconds, Pointer parts) {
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
      Pointer zone = parts.plus(DataLayout.alignUp(4L * INT_FIELDS, guest.platform().wordBytes()));
      guest.storeWord(zone, 0);
      guest.storePointer(guest.word(zone, 1), guest.literal("GMT"));
      return parts;
    } catch (DateTimeException _) {
      guest.setErrno(Errno.EOVERFLOW);
      return Pointer.NULL;
    }
  }

  private long normalize(Pointer parts) {
    TimeFormat given = fields(guest, parts);
    try {
      long seconds =
          LocalDateTime.of(1900, 1, 1, 0, 0)
              .plusMonths(12L * given.year() + given.month())
              .plusDays(given.day() - 1L)
              .plusHours(given.hour())
              .plusMinutes(given.minute())
              .plusSeconds(given.second())
              .toEpochSecond(ZoneOffset.UTC);
      breakDown(seconds, parts);
      return seconds;
    } catch (DateTimeException _) {
      return guest.fail(Errno.EOVERFLOW);
    }
  }

  /** Callers fill in only the fields that they need, so the rest may be undefined. */
  public static TimeFormat fields(Guest guest, Pointer parts) {
    int[] field = new int[8];
    for (int i = 0; i < field.length; i++) {
      Object value =
          guest
              .machine()
              .choices()
              .freeze(Type.I32, guest.memory().load(parts.plus(4L * i), Type.I32, 1));
      field[i] =
          ((Long) guest.machine().choices().require(value, "a field of struct tm")).intValue();
    }
    return new TimeFormat(
        field[0], field[1], field[2], field[3], field[4], field[5], field[6], field[7]);
  }

  private int format(Pointer buffer, long size, String text) {
    if (Long.compareUnsigned(text.length(), size) >= 0) {
      return 0;
    }
    guest.writeString(buffer, text);
    return text.length();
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
