package dev.assay.fuzz.generate;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded random choices. */
public final class Dice {
  private SplittableRandom random;

  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  public boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  /** Both ends are included. */
  public int between(int least, int most) {
    return least + below(most - least + 1);
  }

  public long bits() {
    return random.nextLong();
  }

  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  @SafeVarargs
  public final <T> T oneOf(T... choices) {
    return choices[below(choices.length)];
  }

  /** Prefers the end of the list, where the newest things are. */
  <T> T pickRecent(List<T> choices) {
    int first = below(choices.size());
    return choices.get(Math.max(first, below(choices.size())));
  }

  <T> List<T> several(int count, List<T> choices) {
    return Stream.generate(() -> pick(choices)).limit(count).toList();
  }

  /** Each bit of the mask, or not. */
  int someOf(int mask) {
    return mask & (int) bits();
  }

  /** Makes the choices that follow the same as after an earlier call with this seed. */
  void restart(long seed) {
    random = new SplittableRandom(seed);
  }
}
