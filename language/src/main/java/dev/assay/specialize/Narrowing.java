package dev.assay.specialize;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rewrites arithmetic on longs to that on the ints and floats that they came from. */
final class Narrowing {
  private static final long INT_MASK = 0xffffffffL;
  private static final String FLOAT_BITS = "floatToRawIntBits";

  private Narrowing() {}

  private static boolean isBitsOf(Class<?> type, Term term) {
    return term instanceof Bits(Term source) && source.type() == type;
  }

  private static boolean is(Object what, Term term) {
    return term instanceof Operation operation && what.equals(operation.what);
  }

  private static Term input(Term operation) {
    return ((Operation) operation).inputs.getFirst();
  }

  private static boolean isUnsignedInt(Term term) {
    return isBitsOf(int.class, term)
        || (term instanceof Known known && known.number() >>> Integer.SIZE == 0);
  }

  private static boolean isSignedInt(Term term) {
    return is(Opcode.I2L, term)
        || (term instanceof Known known && known.number() == (int) known.number());
  }

  /** The low half of a long, if that is to be had without computing the long. */
  static @Nullable Term lowHalf(Path path, Term value) {
    if (value instanceof Known known) {
      return Known.ofInt((int) known.number());
    }
    if (isBitsOf(int.class, value)) {
      return ((Bits) value).source();
    }
    if (isBitsOf(float.class, value)) {
      return reinterpret(path, FLOAT_BITS, Float.class, int.class, ((Bits) value).source());
    }
    if (is(Opcode.I2L, value)) {
      return input(value);
    }
    if (!(value instanceof Operation operation
        && operation.what instanceof Opcode wide
        && operation.inputs.size() == 2)) {
      return null;
    }
    Term right = operation.inputs.getLast();
    Opcode narrow = wide == Opcode.LSHL && isSmallCount(right) ? Opcode.ISHL : onInts(wide);
    Term a = narrow == null ? null : lowHalf(path, input(value));
    Term b = a == null ? null : narrow == Opcode.ISHL ? right : lowHalf(path, right);
    return narrow == null || a == null || b == null
        ? null
        : Arithmetic.apply(path, narrow, List.of(a, b));
  }

  private static boolean isSmallCount(Term count) {
    return count instanceof Known known && (known.number() & 63) < Integer.SIZE;
  }

  /** For the operations in which no high bit reaches a lower one. */
  private static @Nullable Opcode onInts(Opcode wide) {
    return switch (wide) {
      case LADD -> Opcode.IADD;
      case LSUB -> Opcode.ISUB;
      case LMUL -> Opcode.IMUL;
      case LAND -> Opcode.IAND;
      case LOR -> Opcode.IOR;
      case LXOR -> Opcode.IXOR;
      default -> null;
    };
  }

  /** The operation's result, if that is the bits of an int or a float. */
  static @Nullable Term result(Path path, Opcode opcode, Term left, Term right) {
    if (opcode == Opcode.LAND
        && right instanceof Known mask
        && mask.number() >>> Integer.SIZE == 0) {
      Term low =
          mask.number() == INT_MASK
              ? Arithmetic.convert(path, ConvertInstruction.of(Opcode.L2I), left)
              : lowHalf(path, left);
      return low == null
          ? null
          : new Bits(
              mask.number() != INT_MASK
                  ? Arithmetic.apply(
                      path, Opcode.IAND, List.of(low, Known.ofInt((int) mask.number())))
                  : is(FLOAT_BITS, low) ? input(low) : low);
    }
    if (opcode == Opcode.LUSHR && isBitsOf(int.class, left) && isSmallCount(right)) {
      return new Bits(Arithmetic.apply(path, Opcode.IUSHR, List.of(((Bits) left).source(), right)));
    }
    boolean bitwise = opcode == Opcode.LAND || opcode == Opcode.LOR || opcode == Opcode.LXOR;
    return bitwise && isUnsignedInt(left) && isUnsignedInt(right)
        ? new Bits(
            Arithmetic.apply(
                path, Objects.requireNonNull(onInts(opcode)), lowHalves(path, left, right)))
        : null;
  }

  private static List<Term> lowHalves(Path path, Term left, Term right) {
    return List.of(
        Objects.requireNonNull(lowHalf(path, left)), Objects.requireNonNull(lowHalf(path, right)));
  }

  /** The two ints that a test of one operand may compare in its place, or null. */
  static @Nullable List<Term> compared(Path path, Opcode test, Term operand) {
    if (!is(Opcode.LCMP, operand)) {
      return null;
    }
    Term left = input(operand);
    Term right = ((Operation) operand).inputs.getLast();
    boolean equality = test == Opcode.IFEQ || test == Opcode.IFNE;
    return (isSignedInt(left) && isSignedInt(right))
            || (equality && isUnsignedInt(left) && isUnsignedInt(right))
        ? lowHalves(path, left, right)
        : null;
  }

  static Opcode onTwoInts(Opcode test) {
    return Opcode.valueOf("IF_ICMP" + test.name().substring("IF".length()));
  }

  /** The result of a method that turns a float into its bits or back, or null for any other. */
  static @Nullable Term call(Path path, String method, Term argument) {
    return switch (method) {
      case "doubleToRawLongBits" -> new Bits(argument);
      case FLOAT_BITS -> reinterpret(path, method, Float.class, int.class, argument);
      case "longBitsToDouble" ->
          isBitsOf(double.class, argument) ? ((Bits) argument).source() : null;
      case "intBitsToFloat" -> is(FLOAT_BITS, argument) ? input(argument) : null;
      default -> null;
    };
  }

  private static Term reinterpret(
      Path path, String method, Class<?> owner, Class<?> to, Term value) {
    return path.compute(
        method,
        Operation.pure(to, List.of(value), code -> invoke(code, owner, method, to, value.type())));
  }

  private static void invoke(
      CodeBuilder code, Class<?> owner, String method, Class<?> to, Class<?> from) {
    code.invokestatic(
        Access.describe(owner),
        method,
        MethodTypeDesc.of(Access.describe(to), Access.describe(from)));
  }

  /** Turns the number on the stack into its bits. */
  static void toBits(CodeBuilder code, Class<?> from) {
    if (from == double.class) {
      invoke(code, Double.class, "doubleToRawLongBits", long.class, from);
      return;
    }
    if (from == float.class) {
      invoke(code, Float.class, FLOAT_BITS, int.class, from);
    }
    code.i2l().loadConstant(INT_MASK).land();
  }

  /** Turns the bits on the stack into the number. */
  static void fromBits(CodeBuilder code, Class<?> to) {
    if (to == double.class) {
      invoke(code, Double.class, "longBitsToDouble", to, long.class);
    } else if (to == float.class) {
      invoke(code.l2i(), Float.class, "intBitsToFloat", to, int.class);
    } else {
      code.l2i();
    }
  }
}
