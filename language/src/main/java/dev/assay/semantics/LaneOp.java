package dev.assay.semantics;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An operation on the bits of up to three integers or floats, applied lane by lane to vectors.
 *
 * <p>The {@code long} methods serve when every type is at most 64 bits wide. They are partially
 * evaluated, so they must depend only on final fields. Unused operands are zero. The {@link
 * WideInt} methods serve otherwise. Neither needs to deal with {@code nnan} or {@code ninf}.
 */
public abstract class LaneOp implements ScalarOp {
  private final Type resultType;
  private final List<Type> operandTypes;
  private final int flags;
  private final boolean narrow;
  private final @Nullable FloatFormat resultFormat;
  private final @Nullable FloatFormat firstFormat;
  private final @Nullable FloatFormat secondFormat;
  private final @Nullable FloatFormat thirdFormat;

  /** Vector types stand for their elements. {@code flags} are the instruction's. */
  protected LaneOp(int flags, Type resultType, Type... operandTypes) {
    Type[] scalars = new Type[operandTypes.length];
    boolean allNarrow = Values.isNarrow(resultType.scalar());
    for (int i = 0; i < scalars.length; i++) {
      scalars[i] = operandTypes[i].scalar();
      allNarrow &= Values.isNarrow(scalars[i]);
    }
    this.resultType = resultType.scalar();
    this.operandTypes = List.of(scalars);
    this.flags = flags;
    this.narrow = allNarrow;
    this.resultFormat = formatOf(this.resultType);
    this.firstFormat = formatOf(scalars[0]);
    this.secondFormat = scalars.length > 1 ? formatOf(scalars[1]) : null;
    this.thirdFormat = scalars.length > 2 ? formatOf(scalars[2]) : null;
  }

  public abstract long apply(long a, long b, long c);

  /** Whether the result is poison or the operation undefined. It is asked first. */
  public boolean fails(long a, long b, long c) {
    return false;
  }

  public abstract WideInt apply(WideInt a, WideInt b, WideInt c);

  public boolean fails(WideInt a, WideInt b, WideInt c) {
    return false;
  }

  /** The {@code arith} constant or the intrinsic that this applies, for those that reason on it. */
  public abstract Object meaning();

  /** The poison for operands on which the operation {@code fails}, unless it throws instead. */
  protected Object failure(Machine machine, Object[] operands) {
    return machine.poison(() -> "its operands were " + show(operands));
  }

  /**
   * Whether a NaN result may have any sign and one of several payloads. Not so for {@code fneg}.
   */
  public boolean choosesNaN() {
    return resultFormat != null && firstFormat != null;
  }

  /** The {@link Flags} that allow other results than the exact one, whether written or implied. */
  public int freedom() {
    return flags & (Flags.NSZ | Flags.ARCP | Flags.CONTRACT | Flags.AFN | Flags.REASSOC);
  }

  public final int flags() {
    return flags;
  }

  public final Type resultType() {
    return resultType;
  }

  public final List<Type> operandTypes() {
    return operandTypes;
  }

  public final boolean isNarrow() {
    return narrow;
  }

  public final boolean isNaN(long result) {
    return resultFormat != null && resultFormat.isNaN(result);
  }

  /** Whether {@code nnan} or {@code ninf} makes the result poison. */
  public final boolean violatesFlags(long a, long b, long c, long result) {
    return Flags.hasAny(flags, Flags.NNAN | Flags.NINF)
        && (violates(firstFormat, a)
            || violates(secondFormat, b)
            || violates(thirdFormat, c)
            || violates(resultFormat, result));
  }

  @Override
  public final int resultWidth() {
    return widthOf(resultType);
  }

  public final int operandWidth(int index) {
    return widthOf(operandTypes.get(index));
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return true;
  }

  @Override
  public final Object apply(Machine machine, Object[] operands) {
    int count = operandTypes.size();
    if (narrow) {
      long a = (Long) operands[0];
      long b = count > 1 ? (Long) operands[1] : 0;
      long c = count > 2 ? (Long) operands[2] : 0;
      if (fails(a, b, c)) {
        return failure(machine, operands);
      }
      long result = apply(a, b, c);
      return violatesFlags(a, b, c, result) ? failure(machine, operands) : (Object) result;
    }
    WideInt a = Values.bits(operands[0], operandWidth(0));
    WideInt b = count > 1 ? Values.bits(operands[1], operandWidth(1)) : a;
    WideInt c = count > 2 ? Values.bits(operands[2], operandWidth(2)) : a;
    if (firstFormat == FloatFormat.PPC_FP128 || resultFormat == FloatFormat.PPC_FP128) {
      throw Fault.unsupported("arithmetic on ppc_fp128");
    }
    if (fails(a, b, c)) {
      return failure(machine, operands);
    }
    WideInt result = apply(a, b, c);
    boolean violates =
        violates(firstFormat, a)
            || violates(secondFormat, b)
            || violates(thirdFormat, c)
            || violates(resultFormat, result);
    return violates ? failure(machine, operands) : Values.of(result);
  }

  @Override
  public Object settle(Machine machine, Object[] operands, Object result) {
    boolean onFloats = firstFormat != null || resultFormat != null;
    return onFloats && machine.choices().variesFloats()
        ? FloatFreedom.settle(machine, this, operands, result)
        : result;
  }

  /** What is known of an operand that may be uncertain. */
  protected final KnownBits known(Object[] operands, int index) {
    return Uncertain.knownOf(operands[index], operandWidth(index));
  }

  protected final String show(Object[] operands) {
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < operandTypes.size(); i++) {
      text.add(ValueText.ofScalar(operandTypes.get(i), operands[i]));
    }
    return text.toString();
  }

  private boolean violates(@Nullable FloatFormat format, long bits) {
    return format != null && format.violates(bits, flags);
  }

  private boolean violates(@Nullable FloatFormat format, WideInt bits) {
    return format != null && format.violates(bits, flags);
  }

  private static @Nullable FloatFormat formatOf(Type scalar) {
    return scalar instanceof FloatType real ? real.format() : null;
  }

  static int widthOf(Type scalar) {
    return scalar instanceof FloatType real ? real.bits() : ((IntType) scalar).bits();
  }
}
