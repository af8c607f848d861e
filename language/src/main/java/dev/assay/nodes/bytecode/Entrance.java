package dev.assay.nodes.bytecode;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.fast.Speculation;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The way into one function, whether or not it has been compiled yet, and the way back for its
 * result. The fields are public only so that generated code can use them.
 */
public final class Entrance {
  public CompiledCode code;

  /** The object of a pointer that is being returned. */
  public Allocation object = Allocation.NONE;

  /** A result that is being returned, unless it is a plain number or pointer. */
  public @Nullable Object boxed;

  /** The arguments beyond those of the call itself, which the callee takes at once. */
  private final @Nullable Object[] moreReferences;

  private final long[] moreBits;
  private final CompiledCode interpreted;

  /** Null if there is no result. */
  private final @Nullable Shape shape;

  public Entrance(int argumentCount, @Nullable Shape result, Builtin interpreter) {
    this.shape = result;
    this.moreReferences = new Object[Math.max(0, argumentCount - CompiledCode.MAX_PAIRS)];
    this.moreBits = new long[moreReferences.length];
    this.interpreted = new Interpreted(argumentCount, interpreter);
    this.code = interpreted;
  }

  public CompiledCode interpreted() {
    return interpreted;
  }

  public boolean isCompiled() {
    return !code.equals(interpreted);
  }

  /** {@link #receive} must be called next. */
  @ExplodeLoop
  public long call(Object[] all) {
    if (CompiledCode.pairs(all.length) == 2) {
      return code.call2(reference(all, 0), bits(all, 0), reference(all, 1), bits(all, 1));
    }
    for (int i = 0; i < moreBits.length; i++) {
      moreReferences[i] = reference(all, CompiledCode.MAX_PAIRS + i);
      moreBits[i] = bits(all, CompiledCode.MAX_PAIRS + i);
    }
    return code.call4(
        reference(all, 0),
        bits(all, 0),
        reference(all, 1),
        bits(all, 1),
        reference(all, 2),
        bits(all, 2),
        reference(all, 3),
        bits(all, 3));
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
  private static Object argument(@Nullable Object reference, long bits) {
    return reference == null
        ? (Object) bits
        : reference instanceof Allocation object ? new Pointer(object, bits) : reference;
  }

  /** Writes one of the arguments that wait here. */
  public void receiveMore(Frame frame, Slot slot, int index) {
    slot.receive(
        frame,
        moreReferences[index - CompiledCode.MAX_PAIRS],
        moreBits[index - CompiledCode.MAX_PAIRS]);
  }

  /** What the function's method is to return. */
  @SuppressWarnings("ReferenceEquality")
  public long send(Object result) {
    if (shape == Shape.NARROW && result instanceof Long bits) {
      return bits;
    }
    if (shape == Shape.POINTER && result instanceof Pointer pointer && pointer.tag() == null) {
      object = pointer.object();
      return pointer.offset();
    }
    if (shape != null || result != Values.VOID) {
      boxed = result;
    }
    return 0;
  }

  /** The result, from what the method returned. The bet is that a number or pointer is plain. */
  public Object receive(long bits, Speculation plain) {
    if (shape == null || shape == Shape.NARROW || shape == Shape.POINTER) {
      if (boxed == null) {
        return shape == null
            ? Values.VOID
            : shape == Shape.NARROW ? (Object) bits : new Pointer(object, bits);
      }
      plain.lose();
    }
    Object result = Objects.requireNonNull(boxed);
    boxed = null;
    return result;
  }

  private final class Interpreted extends CompiledCode {
    private final int count;
    private final Builtin interpreter;

    Interpreted(int count, Builtin interpreter) {
      this.count = count;
      this.interpreter = interpreter;
    }

    @Override
    public long call4(
        @Nullable Object a,
        long x,
        @Nullable Object b,
        long y,
        @Nullable Object c,
        long z,
        @Nullable Object d,
        long w) {
      Object[] all = new Object[count];
      for (int i = 0; i < count; i++) {
        all[i] =
            switch (i) {
              case 0 -> argument(a, x);
              case 1 -> argument(b, y);
              case 2 -> argument(c, z);
              case 3 -> argument(d, w);
              default -> argument(moreReferences[i - MAX_PAIRS], moreBits[i - MAX_PAIRS]);
            };
      }
      return send(interpreter.call(all));
    }
  }
}
