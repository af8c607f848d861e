package dev.assay.nodes.bytecode;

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

  private final CompiledCode interpreted;

  /** Null if there is no result. */
  private final @Nullable Shape shape;

  public Entrance(int argumentCount, @Nullable Shape result, Builtin interpreter) {
    this.shape = result;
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
  public long call(Object[] arguments) {
    return CompiledCode.call(code, arguments);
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
      return send(
          interpreter.call(
              takesArray(count)
                  ? (Object[]) Objects.requireNonNull(a)
                  : new Object[] {
                    argument(a, x),
                    argument(b, y),
                    argument(c, z),
                    argument(d, u),
                    argument(e, v),
                    argument(f, w)
                  }));
    }
  }
}
