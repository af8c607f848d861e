package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.succeeding;

import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reading the clocks, and sleeping. */
public final class ClockRoutines implements Routines {
  private static final int NANOSECOND = 1;
  private static final int MICROSECOND = 1000;
  private static final int USAGE_WORDS = 18;

  private final Guest guest;
  private final Clocks clocks;

  public ClockRoutines(Guest guest, Clocks clocks) {
    this.guest = guest;
    this.clocks = clocks;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "time" -> a -> seconds(a.pointer(0));
      case "clock" -> _ -> clocks.read(Clocks.PROCESSOR).toNanos() / MICROSECOND;
      case "clock_gettime" ->
          a ->
              Clocks.exists(a.integer(0))
                  ? store(a.pointer(1), clocks.read(a.integer(0)), NANOSECOND)
                  : guest.fail(Errno.EINVAL);
      case "clock_getres" ->
          a -> a.pointer(1).isNull() ? 0 : store(a.pointer(1), Duration.ofNanos(1), NANOSECOND);
      case "timespec_get" ->
          a -> {
            store(a.pointer(0), clocks.read(Clocks.REALTIME), NANOSECOND);
            return a.integer(1);
          };
      case "gettimeofday" ->
          a ->
              a.pointer(0).isNull()
                  ? 0
                  : store(a.pointer(0), clocks.read(Clocks.REALTIME), MICROSECOND);
      case "times" -> a -> times(a.pointer(0));
      case "getrusage" ->
          a -> {
            guest.clear(a.pointer(1), (long) USAGE_WORDS * guest.platform().wordBytes());
            return store(a.pointer(1), clocks.read(Clocks.PROCESSOR), MICROSECOND);
          };
      case "_ZNSt6chrono3_V212system_clock3nowEv" -> _ -> clocks.read(Clocks.REALTIME).toNanos();
      case "_ZNSt6chrono3_V212steady_clock3nowEv" -> _ -> clocks.read(Clocks.MONOTONIC).toNanos();
      case "sleep" -> succeeding(a -> clocks.sleep(Duration.ofSeconds(a.unsigned(0))));
      case "usleep" -> succeeding(a -> clocks.sleep(Duration.ofNanos(a.unsigned(0) * MICROSECOND)));
      case "nanosleep", "thrd_sleep" ->
          succeeding(a -> clocks.sleep(Clocks.load(guest, a.pointer(0))));
      case "clock_nanosleep" ->
          succeeding(
              a -> {
                Duration time = Clocks.load(guest, a.pointer(2));
                boolean absolute = a.integer(1) != 0;
                clocks.sleep(absolute ? time.minus(clocks.read(a.integer(0))) : time);
              });
      default -> null;
    };
  }

  private long seconds(Pointer copy) {
    long seconds = clocks.read(Clocks.REALTIME).toSeconds();
    if (!copy.isNull()) {
      guest.storeWord(copy, seconds);
    }
    return seconds;
  }

  private long times(Pointer usage) {
    if (!usage.isNull()) {
      guest.clear(usage, 4L * guest.platform().wordBytes());
      guest.storeWord(usage, clocks.ticks(Clocks.PROCESSOR));
    }
    return clocks.ticks(Clocks.MONOTONIC);
  }

  /** Gives the zero that stands for success. */
  private int store(Pointer place, Duration time, int unit) {
    guest.storeWord(place, time.toSeconds());
    guest.storeWord(guest.word(place, 1), time.toNanosPart() / unit);
    return 0;
  }
}
