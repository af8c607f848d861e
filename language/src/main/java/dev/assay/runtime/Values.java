package dev.assay.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * How guest values are held as Java objects. All are immutable, arrays included.
 *
 * <ul>
 *   <li>A plain integer or float is its bits: a zero-extended {@link Long} up to 64 bits, and a
 *       {@link WideInt} above. A plain pointer is a {@link Pointer}.
 *   <li>Any other scalar is {@link Poison} or {@link Uncertain}.
 *   <li>A vector, array or struct is an {@code Object[]} of its elements.
 * </ul>
 */
public final class Values {
  /** The result of what has none, and every token and metadata operand. */
  public static final Object VOID = Nothing.INSTANCE;

  private enum Nothing {
    INSTANCE
  }

  private Values() {}

  /** Whether plain values of this type are {@link Long}s. */
  public static boolean isNarrow(Type type) {
    return (type instanceof IntType integer && integer.bits() <= Long.SIZE)
        || (type instanceof FloatType real && real.bits() <= Long.SIZE);
  }

  public static Object of(WideInt bits) {
    return bits.width() <= Long.SIZE ? (Object) bits.low() : bits;
  }

  public static Long of(boolean truth) {
    return truth ? 1L : 0L;
  }

  /** The bits of a plain scalar; of a pointer, its address. */
  public static WideInt bits(Object plain, int width) {
    return switch (plain) {
      case Long narrow -> WideInt.ofUnsigned(width, narrow);
      case Pointer pointer -> WideInt.ofUnsigned(width, pointer.address());
      default -> (WideInt) plain;
    };
  }

  public static boolean isPlainScalar(Object value) {
    return value instanceof Long || value instanceof Pointer || value instanceof WideInt;
  }

  /** The first scalar in the value that is not plain. */
  @TruffleBoundary
  public static @Nullable Object firstIrregular(Object value) {
    if (value instanceof Object[] elements) {
      for (Object element : elements) {
        Object irregular = firstIrregular(element);
        if (irregular != null) {
          return irregular;
        }
      }
    }
    return value instanceof Poison || value instanceof Uncertain ? value : null;
  }
}
