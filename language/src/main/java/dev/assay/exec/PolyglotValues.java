package dev.assay.exec;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.interop.UnsupportedTypeException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.nodes.InteropList;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.semantics.ValueText;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** Converts between guest values and those of the interop protocol. */
final class PolyglotValues {
  private static final InteropLibrary INTEROP = InteropLibrary.getUncached();

  private PolyglotValues() {}

  /** What has no counterpart outside: void, poison, undef, or a float wider than a double. */
  @ExportLibrary(InteropLibrary.class)
  static final class Opaque extends PolyglotObject {
    private final Type type;
    private final Object value;

    Opaque(Type type, Object value) {
      this.type = type;
      this.value = value;
    }

    @ExportMessage
    @TruffleBoundary
    boolean isNull() {
      return type.isVoid();
    }

    @Override
    public String toString() {
      return ValueText.of(type, value);
    }
  }

  static Object fromGuest(PolyglotModule module, Type type, Object value) {
    if (value instanceof Object[] elements) {
      return new InteropList(
          IntStream.range(0, elements.length)
              .mapToObj(i -> fromGuest(module, type.elementType(i), elements[i]))
              .toList());
    }
    return switch (value) {
      case Pointer pointer -> new PolyglotPointer(module, pointer);
      case Long bits when type instanceof FloatType real ->
          real.bits() == Float.SIZE
              ? (Object) Float.intBitsToFloat(bits.intValue())
              : (Object) real.format().toDouble(bits);
      case Long bits when type instanceof IntType integer ->
          integer.bits() == 1
              ? (Object) (bits != 0)
              : integer.bits() <= Integer.SIZE
                  ? (Object) (int) NarrowInt.signed(bits, integer.bits())
                  : (Object) NarrowInt.signed(bits, integer.bits());
      case WideInt bits when type instanceof IntType -> module.scope.hostNumber(bits.signedValue());
      default -> new Opaque(type, value);
    };
  }

  static Object toGuest(PolyglotModule module, Type type, Object value)
      throws UnsupportedTypeException {
    try {
      if (value instanceof Opaque opaque && opaque.type.equals(type)) {
        return opaque.value;
      }
      if (type instanceof PointerType) {
        return toPointer(module, value);
      }
      if (type instanceof IntType integer) {
        return toInteger(integer, value);
      }
      if (type instanceof FloatType real && real.format().isSupported()) {
        return Values.of(real.format().wideFromDouble(INTEROP.asDouble(value)));
      }
      if (Geometry.isComposite(type)
          && INTEROP.getArraySize(value) == module.instance.machine().geometry().count(type)) {
        Object[] elements = new Object[(int) INTEROP.getArraySize(value)];
        for (int i = 0; i < elements.length; i++) {
          elements[i] = toGuest(module, type.elementType(i), INTEROP.readArrayElement(value, i));
        }
        return elements;
      }
    } catch (UnsupportedMessageException | InvalidArrayIndexException e) {
      throw mismatch(type, value);
    }
    throw mismatch(type, value);
  }

  /** A number may be meant as signed or as unsigned. */
  private static Object toInteger(IntType type, Object value)
      throws UnsupportedMessageException, UnsupportedTypeException {
    if (type.bits() == 1 && INTEROP.isBoolean(value)) {
      return Values.of(INTEROP.asBoolean(value));
    }
    BigInteger number = INTEROP.asBigInteger(value);
    if (number.bitLength() > type.bits() - (number.signum() < 0 ? 1 : 0)) {
      throw mismatch(type, value);
    }
    return Values.of(WideInt.of(type.bits(), number));
  }

  private static Object toPointer(PolyglotModule module, Object value)
      throws UnsupportedMessageException, UnsupportedTypeException {
    return switch (value) {
      case PolyglotPointer pointer -> pointer.in(module);
      case PolyglotFunction function -> function.addressIn(module);
      default ->
          INTEROP.isNull(value)
              ? Pointer.NULL
              : MainCall.string(
                  module.instance.machine(), INTEROP.asString(value), "passed as a string");
    };
  }

  private static UnsupportedTypeException mismatch(Type type, Object value) {
    return UnsupportedTypeException.create(new Object[] {value}, "it is no value of type " + type);
  }
}
