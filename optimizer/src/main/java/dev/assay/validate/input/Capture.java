package dev.assay.validate.input;

import dev.assay.ir.Argument;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.Fragment;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.semantics.Globals;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies the arguments of a real call, the memory that they lead to and the mutable globals into an
 * input.
 */
public final class Capture {
  private static final int ALIGNMENT = 64;

  private final Machine machine;
  private final Map<Allocation, Long> keys = new HashMap<>();
  private final Deque<Allocation> pending = new ArrayDeque<>();
  private final Map<Long, Datum> arguments = new HashMap<>();
  private final Map<Long, Shape> shapes = new HashMap<>();
  private final Map<Long, Layer> contents = new HashMap<>();
  private long bytes;

  public Capture(Machine machine) {
    this.machine = machine;
  }

  /** The bytes copied so far. */
  public long bytes() {
    return bytes;
  }

  /** Null if more than {@code maxBytes} can be reached. */
  public @Nullable Input of(
      Function function, Object[] values, List<GlobalVariable> variables, long maxBytes) {
    for (Argument argument : function.arguments()) {
      long key = Keys.argument(argument.index());
      int[] count = {0};
      Geometry.map(
          argument.type(),
          values[argument.index()],
          (type, scalar) -> {
            arguments.put(
                Geometry.isComposite(argument.type()) ? Keys.element(key, count[0]++) : key,
                datumOf(scalar, machine.geometry().bits(type)));
            return scalar;
          });
    }
    for (GlobalVariable variable : variables) {
      // A large one is left with its initializer.
      if (Globals.sizeOf(variable, machine.geometry()) <= maxBytes / 4
          && machine.program().valueOf(variable) instanceof Pointer pointer) {
        keys.put(pointer.object(), Keys.global(variable.name()));
        pending.add(pointer.object());
      }
    }
    while (!pending.isEmpty()) {
      Allocation object = pending.poll();
      if (bytes + object.size() > maxBytes) {
        return null;
      }
      bytes += object.size() + 64L;
      long key = Objects.requireNonNull(keys.get(object));
      contents.put(key, copy(object, key));
    }
    // An input counts as captured by having contents.
    contents.putIfAbsent(0L, new Layer(0, null));
    return new Input(0, Style.TAME, Input.Mode.LONG, Input.USUAL_FUEL, arguments, shapes, contents);
  }

  private Layer copy(Allocation object, long key) {
    Layer layer = new Layer(key, null);
    Contents memory = machine.memory().contents();
    for (int i = 0; i < object.size(); i++) {
      Object stored = memory.peek(object, i);
      if (stored instanceof Long plain) {
        layer.putByte(i, plain.byteValue());
      } else if (stored instanceof Fragment part
          && (part.value() instanceof Pointer || part.value() instanceof Poison)) {
        layer.putPart(
            i, new Layer.Part(datumOf(part.value(), part.width()), part.width(), part.index()));
      } else {
        layer.putPart(i, new Layer.Part(Datum.UNDEF, Byte.SIZE, 0));
      }
    }
    return layer;
  }

  private Datum datumOf(Object scalar, int width) {
    return switch (scalar) {
      case Poison _ -> Datum.POISON;
      case Uncertain _ -> Datum.UNDEF;
      case Pointer pointer -> pointerTo(machine.addresses().resolve(pointer));
      default -> new Datum.Bits(Values.bits(scalar, width));
    };
  }

  private Datum pointerTo(Pointer pointer) {
    Allocation object = pointer.object();
    if (object.origin() instanceof GlobalValue global) {
      return new Datum.Symbol(global.name(), pointer.offset());
    }
    if (object.isDead() || object.size() == 0) {
      return new Datum.Address(pointer.address());
    }
    long key =
        keys.computeIfAbsent(
            object,
            _ -> {
              pending.add(object);
              return Keys.captured(shapes.size());
            });
    shapes.putIfAbsent(
        key,
        new Shape(
            0,
            object.size(),
            (int) Math.min(Long.lowestOneBit(object.base()), ALIGNMENT),
            false,
            false));
    return new Datum.Into(key, pointer.offset());
  }
}
