package dev.assay.validate.input;

import java.util.SplittableRandom;

/**
 * The leanings of one input. A run that reads hundreds of values gets far only if nearly all are
 * tame, while a fault in a small function may need all of them to be odd, so inputs differ in this.
 *
 * @param irregular how many values in 256 are poison or undef
 * @param oddPointers how many pointers in 256 are null, overlap another or point nowhere
 * @param oddCallees how many calls in 256 unwind, never return or fail to allocate
 * @param ambient whether unknown callees reach memory that they were not given
 * @param copiesPointers whether words that are only copied are taken for pointers
 */
public record Style(
    Numbers numbers,
    int irregular,
    int oddPointers,
    int oddCallees,
    boolean variesGlobals,
    boolean ambient,
    boolean copiesPointers) {
  public static final Style TAME = new Style(Numbers.SMALL, 0, 0, 0, false, false, false);

  static Style random(SplittableRandom random) {
    return new Style(
        Numbers.random(random),
        oneOf(random, 0, 0, 0, 0, 0, 8, 40, 90),
        oneOf(random, 0, 0, 16, 64, 160),
        oneOf(random, 0, 0, 8, 64),
        random.nextInt(3) > 0,
        random.nextBoolean(),
        random.nextInt(3) == 0);
  }

  private static int oneOf(SplittableRandom random, int... options) {
    return options[random.nextInt(options.length)];
  }
}
