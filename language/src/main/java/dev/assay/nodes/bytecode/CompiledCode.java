package dev.assay.nodes.bytecode;

import dev.assay.specialize.Flow;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parent of generated classes, each of which overrides one method. An argument is a pair, so
 * that the usual ones need no box: null and the bits of a number, the object and offset of a
 * pointer, or else the boxed value. Further pairs wait in the {@link Entrance}.
 */
public abstract class CompiledCode {
  public static final int MAX_PAIRS = 4;

  public long call2(@Nullable Object a, long x, @Nullable Object b, long y) {
    return call4(a, x, b, y, null, 0, null, 0);
  }

  public long call4(
      @Nullable Object a,
      long x,
      @Nullable Object b,
      long y,
      @Nullable Object c,
      long z,
      @Nullable Object d,
      long w) {
    throw new IllegalStateException("called with the wrong number of arguments");
  }

  static int pairs(int argumentCount) {
    return argumentCount <= 2 ? 2 : MAX_PAIRS;
  }

  public static String methodFor(int argumentCount) {
    return "call" + pairs(argumentCount);
  }

  public static Flow flowFor(int argumentCount) {
    return new Flow(
        IntStream.range(0, 2 * pairs(argumentCount))
            .<Class<?>>mapToObj(i -> i % 2 == 0 ? Object.class : long.class)
            .toList());
  }
}
