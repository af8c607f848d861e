package dev.assay.specialize;

import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JVM's operators, conversions and tests, folded where their operands allow. */
final class Arithmetic {
  private Arithmetic() {}

  static int operandCount(Opcode opcode) {
    return switch (opcode) {
      case INEG,
          LNEG,
          FNEG,
          DNEG,
          ARRAYLENGTH,
          IFEQ,
          IFNE,
          IFLT,
          IFGE,
          IFGT,
          IFLE,
          IFNULL,
          IFNONNULL ->
          1;
      default -> 2;
    };
  }

  static Term convert(Path path, ConvertInstruction conversion, Term value) {
    if (value instanceof Known known && known.isInteger()) {
      long number = known.number();
      Known folded =
          switch (conversion.toType()) {
            case LONG -> Known.ofLong(number);
            case INT -> Known.ofInt((int) number);
            case SHORT -> Known.ofInt((short) number);
            case BYTE -> Known.ofInt((byte) number);
            default -> null;
          };
      if (folded != null) {
        return folded;
      }
    }
    Term low = conversion.opcode() == Opcode.L2I ? Narrowing.lowHalf(path, value) : null;
    if (low != null) {
      return low;
    }
    Class<?> type =
        switch (conversion.toType()) {
          case LONG -> long.class;
          case FLOAT -> float.class;
          case DOUBLE -> double.class;
          default -> int.class;
        };
    return path.compute(
        conversion.opcode(), Operation.pure(type, List.of(value), code -> code.with(conversion)));
  }

  static Term apply(Path path, Opcode opcode, List<Term> operands) {
    Term left = operands.getFirst();
    Term right = operands.getLast();
    if (opcode == Opcode.ARRAYLENGTH && (left instanceof Virtual || left instanceof Known)) {
      return Known.ofInt(
          left instanceof Virtual array ? array.parts().size() : ((Known) left).length());
    }
    Class<?> type =
        switch (opcode) {
          case ARRAYLENGTH, LCMP, FCMPL, FCMPG, DCMPL, DCMPG -> int.class;
          default -> left.type();
        };
    if (right instanceof Known b && b.isInteger()) {
      Long folded = left instanceof Known a ? fold(opcode, a.number(), b.number()) : null;
      if (folded != null) {
        return type == int.class ? Known.ofInt(folded.intValue()) : Known.ofLong(folded);
      }
      if (isRightIdentity(opcode, b.number())
          || (opcode == Opcode.IAND
              && left instanceof Operation masked
              && masked.what == opcode
              && masked.inputs.getLast().equals(b))) {
        return left;
      }
      if ((opcode == Opcode.LAND || opcode == Opcode.LMUL) && b.number() == 0) {
        return b;
      }
    }
    if ((opcode == Opcode.LADD || opcode == Opcode.LOR)
        && left instanceof Known a
        && a.number() == 0) {
      return right;
    }
    Term narrowed = Narrowing.result(path, opcode, left, right);
    return narrowed != null
        ? narrowed
        : path.compute(
            opcode,
            Operation.pure(type, operands, code -> code.with(OperatorInstruction.of(opcode))));
  }

  /** C1 would make a call of {@link Long#compareUnsigned}, and C2 knows this form too. */
  static Term compareUnsigned(Path path, List<Term> operands) {
    Known flip = Known.ofLong(Long.MIN_VALUE);
    return apply(
        path,
        Opcode.LCMP,
        List.of(
            apply(path, Opcode.LADD, List.of(operands.getFirst(), flip)),
            apply(path, Opcode.LADD, List.of(operands.getLast(), flip))));
  }

  /** Ints come sign-extended, and the caller cuts their result. Null for a division by zero. */
  private static @Nullable Long fold(Opcode opcode, long a, long b) {
    return switch (opcode) {
      case IADD, LADD -> a + b;
      case ISUB, LSUB -> a - b;
      case IMUL, LMUL -> a * b;
      case IDIV, LDIV -> b == 0 ? null : a / b;
      case IREM, LREM -> b == 0 ? null : a % b;
      case INEG, LNEG -> -a;
      case IAND, LAND -> a & b;
      case IOR, LOR -> a | b;
      case IXOR, LXOR -> a ^ b;
      case ISHL -> a << (b & 31);
      case ISHR -> a >> (b & 31);
      case IUSHR -> (a & 0xffffffffL) >>> (b & 31);
      case LSHL -> a << b;
      case LSHR -> a >> b;
      case LUSHR -> a >>> b;
      case LCMP -> (long) Long.compare(a, b);
      default -> null;
    };
  }

  private static boolean isRightIdentity(Opcode opcode, long b) {
    return switch (opcode) {
      case IADD, LADD, ISUB, LSUB, IOR, LOR, IXOR, LXOR -> b == 0;
      case LSHL, LSHR, LUSHR -> (b & 63) == 0;
      case IMUL, LMUL -> b == 1;
      case IAND, LAND -> b == -1;
      default -> false;
    };
  }

  /** Whether the branch is taken, or null if that is known only at run time. */
  static @Nullable Boolean decide(Opcode test, List<Term> operands) {
    Term left = operands.getFirst();
    if (test == Opcode.IFNULL || test == Opcode.IFNONNULL) {
      return (left instanceof Known || left instanceof Virtual)
          ? left.equals(Known.NULL) == (test == Opcode.IFNULL)
          : null;
    }
    Term right = operands.size() == 2 ? operands.getLast() : Known.ofInt(0);
    if (!(left instanceof Known a && right instanceof Known b)) {
      return null;
    }
    return switch (test) {
      case IFEQ, IF_ICMPEQ, IF_ACMPEQ -> a.equals(b);
      case IFNE, IF_ICMPNE, IF_ACMPNE -> !a.equals(b);
      case IFLT, IF_ICMPLT -> a.number() < b.number();
      case IFGE, IF_ICMPGE -> a.number() >= b.number();
      case IFGT, IF_ICMPGT -> a.number() > b.number();
      default -> a.number() <= b.number();
    };
  }

  static Opcode opposite(Opcode test) {
    return switch (test) {
      case IFEQ -> Opcode.IFNE;
      case IFNE -> Opcode.IFEQ;
      case IFLT -> Opcode.IFGE;
      case IFGE -> Opcode.IFLT;
      case IFGT -> Opcode.IFLE;
      case IFLE -> Opcode.IFGT;
      case IF_ICMPEQ -> Opcode.IF_ICMPNE;
      case IF_ICMPNE -> Opcode.IF_ICMPEQ;
      case IF_ICMPLT -> Opcode.IF_ICMPGE;
      case IF_ICMPGE -> Opcode.IF_ICMPLT;
      case IF_ICMPGT -> Opcode.IF_ICMPLE;
      case IF_ICMPLE -> Opcode.IF_ICMPGT;
      case IF_ACMPEQ -> Opcode.IF_ACMPNE;
      case IF_ACMPNE -> Opcode.IF_ACMPEQ;
      case IFNULL -> Opcode.IFNONNULL;
      default -> Opcode.IFNULL;
    };
  }
}
