package dev.assay.fuzz.trial;

import java.time.Duration;

/**
 * How long a search waits before it takes a run for a hang, shortest first. Only {@link #FULL}
 * makes a finding, so a wrong guess at the others costs time, and raises no alarm.
 */
public enum Patience {
  SHORT(64),
  LONG(8),
  FULL(1);

  private final int divisor;

  Patience(int divisor) {
    this.divisor = divisor;
  }

  Duration of(Duration timeout) {
    return timeout.dividedBy(divisor);
  }
}
