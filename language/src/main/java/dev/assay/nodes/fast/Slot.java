package dev.assay.nodes.fast;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.arith.WideInt;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** Where one value lives in the frame. Whatever is not plain is held boxed, under an object tag. */
public final class Slot extends Speculation {
  private final int index;
  private final Shape shape;
  private final int size;
  private final Class<?> numberType;

  /** {@code size} is the number of lanes of a vector, or the width of a wide integer. */
  public Slot(int index, Shape shape, int size) {
    this(index, shape, size, long.class);
  }

  /** {@code numberType} is the JVM's own type for the value or its lanes. */
  public Slot(int index, Shape shape, int size, Class<?> numberType) {
    this.numberType = numberType;
    this.index = index;
    this.shape = shape;
    this.size = size;
  }

  public int index() {
    return index;
  }

  public Class<?> numberType() {
    return numberType;
  }

  public Shape shape() {
    return shape;
  }

  /** A slot for the same kind of value at another place. */
  public Slot at(int otherIndex) {
    return new Slot(otherIndex, shape, size);
  }

  /** The value as {@link Values} describes it. */
  public Object read(Frame frame) {
    if (shape == Shape.NARROW) {
      if (frame.isLong(index)) {
        return frame.getLong(index);
      }
      lose();
    }
    Object value = frame.getObject(index);
    return shape == Shape.LANES && value instanceof long[] lanes ? box(lanes) : value;
  }

  public void write(Frame frame, Object value) {
    if (shape == Shape.NARROW) {
      if (value instanceof Long bits) {
        frame.setLong(index, bits);
        return;
      }
    }
    move(frame, held(value));
  }

  /** Writes an argument as generated code passes it. */
  public void receive(Frame frame, @Nullable Object reference, long bits) {
    if (shape == Shape.NARROW && reference == null) {
      frame.setLong(index, bits);
    } else if (shape == Shape.POINTER && reference instanceof Allocation object) {
      frame.setObject(index, new Pointer(object, bits));
    } else {
      if (shape == Shape.NARROW || shape == Shape.POINTER) {
        lose();
      }
      write(frame, requireNonNull(reference));
    }
  }

  /** Sets this slot of {@code to} from a slot of {@code from}, which may be the same frame. */
  public void copy(Frame from, int source, Frame to) {
    if (shape == Shape.NARROW && from.isLong(source)) {
      to.setLong(index, from.getLong(source));
    } else {
      move(to, from.getObject(source));
    }
  }

  /**
   * Sets the slot to what another held. Graal can keep a value in registers across a merge only if
   * it is a new object on every path, so compiled code copies it; the copy is then optimized away.
   */
  public void move(Frame frame, Object held) {
    boolean compiled = CompilerDirectives.inCompiledCode();
    if (shape == Shape.POINTER && held instanceof Pointer pointer) {
      if (pointer.tag() == null) {
        frame.setObject(
            index,
            compiled ? new Pointer(requireNonNull(pointer.object()), pointer.offset()) : pointer);
      } else {
        lose();
        frame.setObject(index, fresh(pointer));
      }
    } else if (shape == Shape.LANES && held instanceof long[] lanes) {
      frame.setObject(index, compiled ? fresh(lanes) : lanes);
    } else if (shape == Shape.WIDE && held instanceof WideInt wide) {
      frame.setObject(index, compiled ? WideInt.ofWords(size, wide.low(), wide.high()) : wide);
    } else {
      if (shape != Shape.OTHER) {
        lose();
      }
      frame.setObject(index, held);
    }
  }

  /** A boxed value as this slot would hold it, if it is not narrow. */
  public Object held(Object value) {
    long[] lanes = shape == Shape.LANES ? unbox((Object[]) value, -1) : null;
    return lanes != null ? lanes : value;
  }

  static Pointer fresh(Pointer pointer) {
    return CompilerDirectives.inCompiledCode()
        ? new Pointer(pointer.object(), pointer.offset(), pointer.tag())
        : pointer;
  }

  @ExplodeLoop
  private long[] fresh(long[] lanes) {
    long[] copy = new long[size];
    for (int i = 0; i < size; i++) {
      copy[i] = lanes[i];
    }
    return copy;
  }

  @TruffleBoundary
  static Object[] box(long[] lanes) {
    Object[] boxed = new Object[lanes.length];
    for (int i = 0; i < lanes.length; i++) {
      boxed[i] = lanes[i];
    }
    return boxed;
  }

  /** Null if a demanded lane is not plain. */
  @TruffleBoundary
  static long @Nullable [] unbox(Object[] boxed, long demanded) {
    long[] lanes = new long[boxed.length];
    for (int i = 0; i < lanes.length; i++) {
      if (boxed[i] instanceof Long bits) {
        lanes[i] = bits;
      } else if ((demanded >>> i & 1) != 0) {
        return null;
      }
    }
    return lanes;
  }
}
