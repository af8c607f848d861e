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
import dev.assay.builtins.format.Lookahead;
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
      case "strtol", "wcstol" -> a -> integer(a, word, true);
      case "strtoul", "wcstoul" -> a -> integer(a, word, false);
      case "strtoll", "strtoimax", "wcstoll" -> a -> integer(a, 64, true);
      case "strtoull", "strtoumax", "wcstoull" -> a -> integer(a, 64, false);
      case "atoi", "atol", "atoll" -> a -> ParsedInteger.parse(text(a), 10, false).value(64, true);
      case "strtof", "wcstof" -> a -> floating(a, FloatFormat.FLOAT);
      case "strtod", "wcstod", "atof" -> a -> floating(a, FloatFormat.DOUBLE);
      case "strtold", "wcstold" -> a -> floating(a, guest.platform().longDouble());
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
    ParsedInteger parsed = ParsedInteger.parse(text(arguments), base, c23);
    finish(arguments, parsed.length(), parsed.overflows(width, signed));
    return parsed.value(width, signed);
  }

  private WideInt floating(Arguments arguments, FloatFormat format) {
    ParsedFloat parsed = ParsedFloat.parse(text(arguments), format);
    finish(arguments, parsed.length(), parsed.outOfRange());
    return parsed.bits();
  }

  private static boolean isWide(Arguments arguments) {
    return arguments.call().name().contains("wcsto");
  }

  private Lookahead text(Arguments arguments) {
    Pointer start = arguments.pointer(0);
    if (!isWide(arguments)) {
      return guest.lookahead(start);
    }
    return index -> {
      int next = guest.loadInt(start.plus(4L * index));
      return next <= 0 ? Lookahead.END : next;
    };
  }

  /** Tells the caller where the number ended, if it asked, and whether it was out of range. */
  private void finish(Arguments arguments, long length, boolean outOfRange) {
    if (arguments.count() > 1 && !arguments.pointer(1).isNull()) {
      guest.storePointer(
          arguments.pointer(1), arguments.pointer(0).plus(isWide(arguments) ? 4 * length : length));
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
