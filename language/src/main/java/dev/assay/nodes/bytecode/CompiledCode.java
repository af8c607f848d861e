package dev.assay.nodes.bytecode;

import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.specialize.Flow;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parent of generated classes, each of which overrides one method. An argument is a pair, so
 * that the usual ones need no box: null and the bits of a number, the object and offset of a
 * pointer, or else the boxed value.
 */
public abstract class CompiledCode {
  static final int MAX_PAIRS = 6;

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
      long u) {
    return call6(a, x, b, y, c, z, d, u, null, 0, null, 0);
  }

  public long call6(
      @Nullable Object a,
      long x,
      @Nullable Object b,
      long y,
      @Nullable Object c,
      long z,
      @Nullable Object d,
      long u,
      @Nullable Object e,
      long v,
      @Nullable Object f,
      long w) {
    throw new IllegalStateException("called with the wrong number of arguments");
  }

  /** Whether the arguments are too many for pairs, and come as an array in the first pair. */
  public static boolean takesArray(int argumentCount) {
    return argumentCount > MAX_PAIRS;
  }

  private static int pairs(int argumentCount) {
    return takesArray(argumentCount) ? 2 : Math.max(2, argumentCount + argumentCount % 2);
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

  static long call(CompiledCode code, Object[] all) {
    if (takesArray(all.length)) {
      return code.call2(all, 0, null, 0);
    }
    return switch (pairs(all.length)) {
      case 2 -> code.call2(reference(all, 0), bits(all, 0), reference(all, 1), bits(all, 1));
      case 4 ->
          code.call4(
              reference(all, 0),
              bits(all, 0),
              reference(all, 1),
              bits(all, 1),
              reference(all, 2),
              bits(all, 2),
              reference(all, 3),
              bits(all, 3));
      default ->
          code.call6(
              reference(all, 0),
              bits(all, 0),
              reference(all, 1),
              bits(all, 1),
              reference(all, 2),
              bits(all, 2),
              reference(all, 3),
              bits(all, 3),
              reference(all, 4),
              bits(all, 4),
              reference(all, 5),
              bits(all, 5));
    };
  }

  private static @Nullable Object reference(Object[] all, int index) {
    Object value = index < all.length ? all[index] : null;
    return value instanceof Long
        ? null
        : value instanceof Pointer pointer && pointer.tag() == null ? pointer.object() : value;
  }

  private static long bits(Object[] all, int index) {
    Object value = index < all.length ? all[index] : null;
    return value instanceof Long number
        ? number
        : value instanceof Pointer pointer ? pointer.offset() : 0;
  }

  /** The value that a pair stands for. */
  static Object argument(@Nullable Object reference, long bits) {
    return reference == null
        ? (Object) bits
        : reference instanceof Allocation object ? new Pointer(object, bits) : reference;
  }
}
