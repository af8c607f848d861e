package dev.assay.builtins.libc;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntUnaryOp;
import dev.assay.arith.WideInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.format.ParsedFloat;
import dev.assay.builtins.format.ParsedInteger;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import org.jspecify.annotations.Nullable;

/** Numbers from text, and the integer arithmetic of {@code stdlib.h}. */
public final class NumberRoutines implements Routines {
  private final Guest guest;

  public NumberRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    int word = guest.platform().wordBits();
    return switch (name) {
      case "strtol" -> a -> integer(a, word, true);
      case "strtoul" -> a -> integer(a, word, false);
      case "strtoll", "strtoimax" -> a -> integer(a, 64, true);
      case "strtoull", "strtoumax" -> a -> integer(a, 64, false);
      case "atoi", "atol", "atoll" ->
          a -> ParsedInteger.parse(guest.lookahead(a.pointer(0)), 10, false).value(64, true);
      case "strtof" -> a -> floating(a.pointer(0), a.pointer(1), FloatFormat.FLOAT);
      case "strtod" -> a -> floating(a.pointer(0), a.pointer(1), FloatFormat.DOUBLE);
      case "strtold" -> a -> floating(a.pointer(0), a.pointer(1), guest.platform().longDouble());
      case "atof" -> a -> floating(a.pointer(0), Pointer.NULL, FloatFormat.DOUBLE);
      case "abs", "labs", "llabs", "imaxabs" -> NumberRoutines::magnitude;
      case "div", "ldiv", "lldiv", "imaxdiv" -> this::divide;
      case "ffs", "ffsl", "ffsll" ->
          a -> a.unsigned(0) == 0 ? 0 : Long.numberOfTrailingZeros(a.unsigned(0)) + 1;
      case "htonl", "ntohl" -> a -> networkOrder(a.unsigned(0), 32);
      case "htons", "ntohs" -> a -> networkOrder(a.unsigned(0), 16);
      default -> null;
    };
  }

  private long integer(Arguments arguments, int width, boolean signed) {
    int base = arguments.integer(2);
    if (base < 0 || base == 1 || base > 36) {
      guest.setErrno(Errno.EINVAL);
      return 0;
    }
    boolean c23 = arguments.call().name().startsWith("__isoc23_");
    ParsedInteger parsed = ParsedInteger.parse(guest.lookahead(arguments.pointer(0)), base, c23);
    finish(
        arguments.pointer(0).plus(parsed.length()),
        arguments.pointer(1),
        parsed.overflows(width, signed));
    return parsed.value(width, signed);
  }

  private WideInt floating(Pointer text, Pointer end, FloatFormat format) {
    ParsedFloat parsed = ParsedFloat.parse(guest.lookahead(text), format);
    finish(text.plus(parsed.length()), end, parsed.outOfRange());
    return parsed.bits();
  }

  private void finish(Pointer rest, Pointer end, boolean outOfRange) {
    if (!end.isNull()) {
      guest.storePointer(end, rest);
    }
    if (outOfRange) {
      guest.setErrno(Errno.ERANGE);
    }
  }

  private static long magnitude(Arguments arguments) {
    if (IntUnaryOp.ABS.isPoison(arguments.unsigned(0), ((IntType) arguments.type(0)).bits())) {
      throw Fault.undefined(
          Violation.LIBRARY, arguments.call().name() + " of " + arguments.signed(0) + " overflows");
    }
    return Math.abs(arguments.signed(0));
  }

  /** The two fields come back in memory, in a pair of registers, or packed into one. */
  private Object divide(Arguments arguments) {
    int first = arguments.type(0) instanceof PointerType ? 1 : 0;
    long dividend = arguments.unsigned(first);
    long divisor = arguments.unsigned(first + 1);
    int width = ((IntType) arguments.type(first)).bits();
    if (IntOp.SDIV.isUndefined(dividend, divisor, width)) {
      throw Fault.undefined(
          Violation.DIVISION,
          arguments.call().name()
              + " of "
              + arguments.signed(first)
              + " by "
              + arguments.signed(first + 1));
    }
    long quotient = IntOp.SDIV.apply(dividend, divisor, width);
    long remainder = IntOp.SREM.apply(dividend, divisor, width);
    if (first == 1) {
      guest.store(arguments.pointer(0), width, quotient);
      guest.store(arguments.pointer(0).plus(width / 8), width, remainder);
      return Values.VOID;
    }
    if (arguments.call().type().result() instanceof IntType) {
      return guest.machine().layout().isBigEndian()
          ? quotient << 32 | remainder
          : remainder << 32 | quotient;
    }
    return new Object[] {quotient, remainder};
  }

  private long networkOrder(long value, int width) {
    return guest.machine().layout().isBigEndian() ? value : IntUnaryOp.BSWAP.apply(value, width);
  }
}
