package dev.assay.builtins.libc;

import dev.assay.builtins.abi.Guest;
import dev.assay.runtime.Pointer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** The clocks of one run, by Linux's numbers. Sleeping moves them on without waiting. */
public final class Clocks {
  static final int REALTIME = 0;
  static final int MONOTONIC = 1;
  static final int PROCESSOR = 2;
  static final int TICKS_PER_SECOND = 100;
  private static final int THREAD = 3;
  private static final int REALTIME_COARSE = 5;
  private static final int BOOTTIME = 7;
  private static final Duration LONGEST_SLEEP = Duration.ofSeconds(1 << 24);

  private final InstantSource source;
  private final Instant start;
  private Duration slept = Duration.ZERO;

  public Clocks(InstantSource source) {
    this.source = source;
    this.start = source.instant();
  }

  static boolean exists(int clock) {
    return clock >= REALTIME && clock <= BOOTTIME;
  }

  Duration read(int clock) {
    Instant origin = clock == REALTIME || clock == REALTIME_COARSE ? Instant.EPOCH : start;
    return Duration.between(origin, source.instant())
        .plus(clock == PROCESSOR || clock == THREAD ? Duration.ZERO : slept);
  }

  long ticks(int clock) {
    return read(clock).multipliedBy(TICKS_PER_SECOND).toSeconds();
  }

  void sleep(Duration time) {
    if (time.isPositive()) {
      slept = slept.plus(time.compareTo(LONGEST_SLEEP) < 0 ? time : LONGEST_SLEEP);
    }
  }

  void sleepUntil(int clock, Duration time) {
    sleep(time.minus(read(clock)));
  }

  /** The time in a {@code struct timespec}. */
  static Duration load(Guest guest, Pointer time) {
    return Duration.ofSeconds(
        Math.clamp(guest.loadSignedWord(time), 0, 1L << 40),
        guest.loadSignedWord(guest.word(time, 1)));
  }
}
