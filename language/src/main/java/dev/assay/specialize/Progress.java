package dev.assay.specialize;

import org.jspecify.annotations.Nullable;

/**
 * What a path has done besides computing.
 *
 * @param sequel null while the work may be done again from its start
 * @param value for the sequel; null if there is a sequel but no checkpoint to go on from
 * @param written what was put in the frame, of which one piece of work sets at most one slot
 */
record Progress(
    Checkpoint.@Nullable Sequel sequel, @Nullable Term value, @Nullable Term written, Facts facts) {
  static final Progress NONE = new Progress(null, null, null, Facts.NONE);

  Progress knowing(Facts known) {
    return new Progress(sequel, value, written, known);
  }

  boolean canLeave() {
    return sequel == null || value != null;
  }
}
