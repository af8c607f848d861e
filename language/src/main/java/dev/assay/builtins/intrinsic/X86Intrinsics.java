package dev.assay.builtins.intrinsic;

import dev.assay.arith.NarrowInt;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.BitFields;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Values;
import dev.assay.semantics.Lifting;
import dev.assay.semantics.ScalarOp;
import dev.assay.semantics.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The common vector intrinsics of SSE2 to AVX-512 that have no target-independent spelling. Poison
 * in a lane spreads to the lanes that use it.
 */
public final class X86Intrinsics {
  private static final Pattern NAME =
      Pattern.compile("llvm\\.x86\\.(?:s?sse\\d*|avx\\d*)\\.(.*?)(?:\\.(?:128|256|512))?");

  /** Horizontal operations and shuffles stay within groups of this many bits. */
  private static final int GROUP = 128;

  private final Machine machine;
  private final int from;
  private final int to;
  private final int count;

  /** One lane of a result, from the bits of the lanes that it uses. */
  private record Formula(int resultWidth, ToLongFunction<long[]> body) implements ScalarOp {
    @Override
    public Object apply(Machine machine, Object[] operands) {
      return NarrowInt.truncate(
          body.applyAsLong(Stream.of(operands).mapToLong(Long.class::cast).toArray()), resultWidth);
    }

    @Override
    public boolean mayBePoison(Object[] operands) {
      return false;
    }
  }

  @FunctionalInterface
  private interface Lane {
    Object at(int index, Object[] left, Object right);
  }

  private X86Intrinsics(Machine machine, VectorType operand, VectorType result) {
    this.machine = machine;
    this.from = machine.geometry().bits(operand.element());
    this.to = machine.geometry().bits(result.element());
    this.count = result.length();
  }

  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    Matcher name = NAME.matcher(call.callee() instanceof Function callee ? callee.name() : "");
    List<Type> types = call.functionType().parameters();
    if (!name.matches()
        || types.isEmpty()
        || !(call.functionType().result() instanceof VectorType result)
        || !(types.getFirst() instanceof VectorType operand)
        || !Stream.concat(Stream.of(result), types.stream())
            .allMatch(type -> Values.isNarrow(type.scalar()))
        || bitsOf(machine, result) != bitsOf(machine, operand)
        || bitsOf(machine, result) % GROUP != 0) {
      return null;
    }
    X86Intrinsics x86 = new X86Intrinsics(machine, operand, result);
    if (name.group(1).matches("pblendvb|blendv\\.?p[sd]")
        && types.equals(List.of(result, result, result))) {
      return arguments ->
          Lifting.lanewise(
              arguments,
              lane ->
                  Selection.of(
                      machine,
                      result.element(),
                      Lifting.scalar(
                          machine, new Formula(1, v -> v[0] >>> (x86.from - 1)), lane[2]),
                      lane[1],
                      lane[0]));
    }
    Lane lane = x86.lanes(name.group(1), types);
    return lane == null
        ? null
        : arguments ->
            IntStream.range(0, result.length())
                .mapToObj(i -> lane.at(i, (Object[]) arguments[0], arguments[types.size() - 1]))
                .toArray();
  }

  private static long bitsOf(Machine machine, Type type) {
    return machine.layout().sizeInBits(type);
  }

  private @Nullable Lane lanes(String name, List<Type> types) {
    if (types.size() == 1) {
      return conversion(name);
    }
    if (types.size() != 2) {
      return null;
    }
    if (name.matches("ps(ll|rl|ra).*")) {
      return shift(name, types.get(1));
    }
    return types.get(1).equals(types.get(0)) ? find(name) : null;
  }

  private @Nullable Lane conversion(String name) {
    return switch (name + " " + from + ">" + to) {
      case "cvtps2dq 32>32", "cvt.ps2dq 32>32" -> vertical(v -> integer(Math.rint(real(v[0]))));
      case "cvttps2dq 32>32", "cvtt.ps2dq 32>32" -> vertical(v -> integer(real(v[0])));
      default -> null;
    };
  }

  private @Nullable Lane shift(String name, Type amount) {
    ToLongFunction<long[]> body =
        v -> {
          boolean tooFar = Long.compareUnsigned(v[1], to) >= 0;
          return name.startsWith("psra")
              ? signed(v[0]) >> (tooFar ? to - 1 : v[1])
              : tooFar ? 0 : name.startsWith("psll") ? v[0] << v[1] : v[0] >>> v[1];
        };
    int unit = machine.geometry().bits(amount.scalar());
    if (from != to) {
      return null;
    }
    if (name.matches("....i\\.[wdq]") && amount instanceof IntType) {
      return (i, left, right) -> lane(body, left[i], right);
    }
    if (name.matches("....v\\.[wdq]") && amount.lanes() == count) {
      return (i, left, right) -> lane(body, left[i], ((Object[]) right)[i]);
    }
    return !name.matches("....\\.[wdq]") || bitsOf(machine, amount) != GROUP
        ? null
        : (i, left, right) ->
            lane(
                body,
                left[i],
                BitFields.join(Arrays.copyOf((Object[]) right, Long.SIZE / unit), unit));
  }

  private @Nullable Lane find(String name) {
    return switch (name + " " + from + ">" + to) {
      case "pavg.b 8>8", "pavg.w 16>16" -> vertical(v -> (v[0] + v[1] + 1) >> 1);
      case "pmulh.w 16>16" -> vertical(v -> (signed(v[0]) * signed(v[1])) >> 16);
      case "pmulhu.w 16>16" -> vertical(v -> (v[0] * v[1]) >> 16);
      case "pmul.hr.sw 16>16" -> vertical(v -> (((signed(v[0]) * signed(v[1])) >> 14) + 1) >> 1);
      case "psign.b 8>8", "psign.w 16>16", "psign.d 32>32" ->
          vertical(v -> v[0] * Long.signum(signed(v[1])));
      case "phadd.w 16>16", "phadd.d 32>32" -> horizontal(v -> v[0] + v[1]);
      case "phsub.w 16>16", "phsub.d 32>32" -> horizontal(v -> v[0] - v[1]);
      case "phadd.sw 16>16" -> horizontal(v -> saturated(signed(v[0]) + signed(v[1])));
      case "phsub.sw 16>16" -> horizontal(v -> saturated(signed(v[0]) - signed(v[1])));
      case "pmadd.wd 16>32", "pmaddw.d 16>32" ->
          widening(v -> signed(v[0]) * signed(v[2]) + signed(v[1]) * signed(v[3]));
      case "pmadd.ub.sw 8>16", "pmaddubs.w 8>16" ->
          widening(v -> saturated(v[0] * signed(v[2]) + v[1] * signed(v[3])));
      case "psad.bw 8>64" ->
          widening(v -> IntStream.range(0, 8).mapToLong(i -> Math.abs(v[i] - v[i + 8])).sum());
      case "packsswb 16>8", "packssdw 32>16" -> horizontal(v -> saturated(signed(v[0])));
      case "packuswb 16>8", "packusdw 32>16" ->
          horizontal(v -> Math.clamp(signed(v[0]), 0, NarrowInt.mask(to)));
      case "pshuf.b 8>8" -> this::shuffled;
      case "max.ps 32>32", "max.pd 64>64" -> vertical(v -> real(v[0]) > real(v[1]) ? v[0] : v[1]);
      case "min.ps 32>32", "min.pd 64>64" -> vertical(v -> real(v[0]) < real(v[1]) ? v[0] : v[1]);
      case "hadd.ps 32>32", "hadd.pd 64>64" -> horizontal(v -> bits(real(v[0]) + real(v[1])));
      case "hsub.ps 32>32", "hsub.pd 64>64" -> horizontal(v -> bits(real(v[0]) - real(v[1])));
      default -> null;
    };
  }

  private Lane vertical(ToLongFunction<long[]> body) {
    return (i, left, right) -> lane(body, left[i], ((Object[]) right)[i]);
  }

  /**
   * The first half of each group comes from the left operand's group, and the second from the
   * right's.
   */
  private Lane horizontal(ToLongFunction<long[]> body) {
    int half = GROUP / to / 2;
    int used = GROUP / from / half;
    return (i, left, right) -> {
      int first = (i / (2 * half) * half + i % half) * used;
      return lane(
          body,
          Arrays.copyOfRange((i / half) % 2 == 0 ? left : (Object[]) right, first, first + used));
    };
  }

  /** From the left operand's lanes that lie where the result's does, and then the right's. */
  private Lane widening(ToLongFunction<long[]> body) {
    int used = to / from;
    return (i, left, right) ->
        lane(
            body,
            Stream.of(left, (Object[]) right)
                .flatMap(lanes -> Arrays.stream(lanes, i * used, (i + 1) * used))
                .toArray());
  }

  private Object shuffled(int index, Object[] left, Object right) {
    Object selector = ((Object[]) right)[index];
    int first = index & -16;
    if (selector instanceof Long bits) {
      return bits >= 128 ? (Object) 0L : left[first + (int) (bits & 15)];
    }
    return lane(
        v -> v[0] >= 128 ? 0 : v[1 + (int) (v[0] & 15)],
        Stream.concat(Stream.of(selector), Arrays.stream(left, first, first + 16)).toArray());
  }

  private Object lane(ToLongFunction<long[]> body, Object... operands) {
    return Lifting.scalar(machine, new Formula(to, body), operands);
  }

  private long signed(long bits) {
    return NarrowInt.signed(bits, from);
  }

  private double real(long bits) {
    return from == Float.SIZE ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  /** A sum of two floats that was rounded to a double first still rounds correctly. */
  private long bits(double value) {
    return to == Float.SIZE
        ? Float.floatToRawIntBits((float) value)
        : Double.doubleToRawLongBits(value);
  }

  /** What does not fit becomes the least integer. */
  private static long integer(double value) {
    return value < -(double) Integer.MIN_VALUE ? (int) value : Integer.MIN_VALUE;
  }

  private long saturated(long value) {
    return Math.clamp(value, -(1L << (to - 1)), (1L << (to - 1)) - 1);
  }
}
