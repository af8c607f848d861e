package dev.assay.builtins.abi;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call to a library function. Reading one checks that it was passed, is of the
 * right kind, and is neither poison nor undef.
 */
public final class Arguments {
  private final Machine machine;
  private final ExternalCall call;
  private final List<Type> types;
  private final Object[] values;

  public Arguments(Machine machine, ExternalCall call, Object[] values) {
    this(machine, call, call.argumentTypes(), values);
  }

  private Arguments(Machine machine, ExternalCall call, List<Type> types, Object[] values) {
    this.machine = machine;
    this.call = call;
    this.types = types;
    this.values = values;
  }

  public ExternalCall call() {
    return call;
  }

  public int count() {
    return types.size();
  }

  public Type type(int index) {
    requirePassed(index);
    return types.get(index);
  }

  private void requirePassed(int index) {
    if (index >= values.length) {
      throw Fault.undefined(
          Violation.BAD_CALL, call.name() + " needs more than the " + count() + " arguments given");
    }
  }

  public Pointer pointer(int index) {
    if (plain(index) instanceof Pointer pointer) {
      return pointer;
    }
    throw mismatch(index, "a pointer");
  }

  public long unsigned(int index) {
    if (plain(index) instanceof Long bits && types.get(index) instanceof IntType) {
      return bits;
    }
    throw mismatch(index, "an integer");
  }

  public long signed(int index) {
    return NarrowInt.signed(unsigned(index), ((IntType) types.get(index)).bits());
  }

  /** A C {@code int}. */
  public int integer(int index) {
    return (int) signed(index);
  }

  /** A {@code char}, or an {@code int} that C converts to {@code unsigned char}. */
  public char character(int index) {
    return (char) (unsigned(index) & 0xff);
  }

  public WideInt floating(int index, FloatFormat format) {
    if (type(index) instanceof FloatType real && real.format() == format) {
      return Values.bits(plain(index), format.width());
    }
    throw mismatch(index, format.keyword());
  }

  /** The elements of a vector, array or struct of {@code count} floats. */
  public List<WideInt> floatingParts(int index, FloatFormat format, int count) {
    if (unchecked(index) instanceof Object[] parts
        && parts.length == count
        && IntStream.range(0, count)
            .allMatch(i -> type(index).elementType(i).equals(new FloatType(format)))) {
      return Arrays.stream(parts)
          .map(
              part -> Values.bits(machine.choices().require(part, describe(index)), format.width()))
          .toList();
    }
    throw mismatch(index, count + " values of type " + format.keyword());
  }

  /** The format of an argument that may be of any floating-point type. */
  public FloatFormat format(int index) {
    if (!(type(index) instanceof FloatType real)) {
      throw mismatch(index, "a floating-point value");
    }
    if (!real.format().isSupported()) {
      throw Fault.unsupported("arithmetic on " + real);
    }
    return real.format();
  }

  /** The value as it was passed, which may be poison or undef. */
  public Object unchecked(int index) {
    requirePassed(index);
    return values[index];
  }

  /** The same call with {@code count} arguments from {@code start} on taken out. */
  public Arguments without(int start, int count) {
    List<Type> keptTypes = new ArrayList<>(types);
    List<Object> kept = new ArrayList<>(Arrays.asList(values));
    for (int i = 0; i < count && start < keptTypes.size(); i++) {
      keptTypes.remove(start);
      kept.remove(start);
    }
    return new Arguments(machine, call, keptTypes, kept.toArray());
  }

  /** The arguments from {@code start} on. An integer may be wider than the format says. */
  public Variadic from(int start) {
    return new Variadic() {
      private int next = start;

      @Override
      public Object next(Type wanted) {
        int index = next++;
        Type given = type(index);
        if (given.equals(wanted)) {
          return plain(index);
        }
        if (wanted instanceof IntType integer
            && given instanceof IntType wider
            && wider.bits() > integer.bits()) {
          return Values.bits(plain(index), integer.bits()).low();
        }
        throw mismatch(index, wanted.toString());
      }
    };
  }

  /** What a {@link Routine} gave, as a value of the type that the call expects. */
  public Object result(Object outcome) {
    Type type = call.type().result();
    if (type.isVoid()) {
      return Values.VOID;
    }
    if (Values.VOID.equals(outcome)) {
      return machine.geometry().poison(type, machine.poison(call.name() + " returns no value"));
    }
    Object converted =
        type instanceof IntType integer
            ? asInteger(outcome, integer.bits())
            : asOther(outcome, type);
    if (converted == null) {
      throw Fault.undefined(Violation.BAD_CALL, call.name() + " does not return " + type);
    }
    return converted;
  }

  private static @Nullable Object asInteger(Object outcome, int width) {
    if (outcome instanceof Number number) {
      return width <= Long.SIZE
          ? (Object) NarrowInt.truncate(number.longValue(), width)
          : WideInt.of(width, number.longValue());
    }
    if (outcome instanceof Boolean truth) {
      return asInteger(truth ? 1 : 0, width);
    }
    return outcome instanceof Uncertain some && some.width() == width ? some : null;
  }

  private static @Nullable Object asOther(Object outcome, Type type) {
    if (outcome instanceof Pointer) {
      return type instanceof PointerType ? outcome : null;
    }
    if (outcome instanceof WideInt bits) {
      return type instanceof FloatType real && real.bits() == bits.width() ? Values.of(bits) : null;
    }
    return outcome instanceof Object[] fields
            && Geometry.isComposite(type)
            && type.elementCount() == fields.length
        ? fields
        : null;
  }

  private Object plain(int index) {
    Object value = unchecked(index);
    return Values.isPlainScalar(value) ? value : machine.choices().require(value, describe(index));
  }

  private Fault mismatch(int index, String wanted) {
    return Fault.undefined(
        Violation.BAD_CALL,
        describe(index) + " is " + type(index) + ", where " + wanted + " is needed");
  }

  private String describe(int index) {
    return "argument " + (index + 1) + " of " + call.name();
  }
}
