package dev.assay.cost;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the simpler shuffle that a mask amounts to. A negative element is poison. */
final class Masks {
  private static final int POISON = -1;

  private Masks() {}

  /** The mask for lanes of twice the width; null unless lanes move in aligned pairs. */
  static int @Nullable [] ofPairs(int[] mask) {
    if (mask.length % 2 != 0) {
      return null;
    }
    int[] pairs = new int[mask.length / 2];
    for (int i = 0; i < pairs.length; i++) {
      int low = mask[2 * i];
      int high = mask[(2 * i) + 1];
      if ((low >= 0 && low % 2 != 0)
          || (high >= 0 && high % 2 != 1)
          || (low >= 0 && high >= 0 && high != low + 1)) {
        return null;
      }
      pairs[i] = low < 0 && high < 0 ? POISON : Math.max(low, high) / 2;
    }
    return pairs;
  }

  /**
   * The mask that each half of the result applies to the same half of the sources, which have
   * {@code lanes} lanes; null if there is none.
   */
  static int @Nullable [] ofEachHalf(int[] mask, int lanes) {
    int width = lanes / 2;
    int[] half = new int[width];
    Arrays.fill(half, POISON);
    for (int i = 0; i < mask.length; i++) {
      if (mask[i] >= 0) {
        int within = (mask[i] / lanes * width) + (mask[i] % width);
        if (mask[i] % lanes / width != i / width
            || (half[i % width] >= 0 && half[i % width] != within)) {
          return null;
        }
        half[i % width] = within;
      }
    }
    return half;
  }

  /** Whether a mask takes the even lanes, or the odd ones. */
  static boolean takesEverySecond(int[] mask) {
    return IntStream.range(0, 2)
        .anyMatch(
            first ->
                IntStream.range(0, mask.length)
                    .allMatch(i -> mask[i] < 0 || mask[i] == first + (2 * i)));
  }
}
