package dev.assay.fuzz;

import dev.assay.source.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Part {@code index} of {@code count}, counted from 1. The parts take the batches in turn. */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  /** Reads {@code I/N}. Part 0 is part N, so that a scheduler may count from 0 or from 1. */
  public static Shard parse(String text) {
    Matcher parts = Pattern.compile("(\\d{1,9})/(\\d{1,9})").matcher(text);
    Shard shard =
        parts.matches()
            ? new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)))
            : null;
    if (shard == null || shard.count < 1 || shard.index > shard.count) {
      throw new InputException(
          "a shard is written I/N, with I from 1 to N or from 0 to N-1, and not '" + text + "'");
    }
    return shard.index == 0 ? new Shard(shard.count, shard.count) : shard;
  }

  /** The number in the whole campaign of this shard's batch at a position. */
  long batch(long position) {
    return position * count + index - 1;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
