package dev.assay.runtime;

import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.Instruction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scalar that the semantics do not pin down: it is undef or computed from undef, or it depends on
 * a choice that the run made, such as the result of {@code freeze}.
 *
 * <p>It is bounded from both sides. {@link #value} and {@link #alternatives} are values that a use
 * really may see, so a fault shown with them is real. {@link #free} covers every value that it
 * could have had, so a result outside it is impossible.
 *
 * @param value the plain scalar that the run goes on with
 * @param free the bits that might differ from {@code value}
 * @param alternatives more plain scalars that a use may see, when the spread is {@link Spread#SOME}
 * @param mayBePoison whether a choice that the run did not try might have made it poison
 * @param origin where the uncertainty first arose
 */
public record Uncertain(
    Object value,
    WideInt free,
    Spread spread,
    List<Object> alternatives,
    boolean mayBePoison,
    @Nullable Instruction origin,
    @Nullable Detail detail) {

  /** A tighter bound than the free bits. Only the operations that understand one pass it on. */
  public sealed interface Detail permits FloatBounds, AddressOf, NonZero, Among {}

  /** The value is one of these plain scalars. */
  public record Among(Set<Object> values) implements Detail {}

  /** The value is not zero, which is all that routines such as {@code bcmp} promise. */
  public record NonZero() implements Detail {}

  /** The value is the address of the object plus a fixed offset. */
  public record AddressOf(Allocation object) implements Detail {}

  public Uncertain(
      Object value,
      WideInt free,
      Spread spread,
      List<Object> alternatives,
      boolean mayBePoison,
      @Nullable Instruction origin) {
    this(value, free, spread, alternatives, mayBePoison, origin, null);
  }

  /** Which values the uses of one SSA value may see within one run. */
  public enum Spread {
    /** All see {@code value}; other runs may have chosen otherwise. */
    CHOSEN,
    /** Computed from undef, but no second value is known. */
    UNKNOWN,
    /** Each may see {@code value} or any of the alternatives, and perhaps others. */
    SOME,
    /** Each may see any setting of the free bits. */
    ALL
  }

  /** Undef in the {@code free} bits, and {@code value} in the rest. */
  public static Uncertain undef(Object value, WideInt free, @Nullable Instruction origin) {
    return new Uncertain(value, free, Spread.ALL, List.of(), false, origin);
  }

  public static Uncertain chosen(Object value, WideInt free, @Nullable Instruction origin) {
    return new Uncertain(value, free, Spread.CHOSEN, List.of(), false, origin);
  }

  /** Whether two uses are known to be able to see different values. */
  public boolean isUndef() {
    return spread == Spread.SOME || spread == Spread.ALL;
  }

  /** Whether it is certainly neither undef nor poison. */
  public boolean isWellDefined() {
    return spread == Spread.CHOSEN && !mayBePoison;
  }

  /** The same, except that a choice that was not tried might have made it poison. */
  public Uncertain orPoison() {
    return new Uncertain(value, free, spread, alternatives, true, origin, detail);
  }

  public Uncertain with(Detail known) {
    return new Uncertain(value, free, spread, alternatives, mayBePoison, origin, known);
  }

  /** False only if no choice could have given these bits. */
  public boolean allows(WideInt bits) {
    return known().contains(bits)
        && !(detail instanceof NonZero && bits.isZero())
        && !(detail instanceof Among(Set<Object> values) && !values.contains(Values.of(bits)))
        && !(detail instanceof FloatBounds bounds && !bounds.contains(bits));
  }

  public int width() {
    return free.width();
  }

  public KnownBits known() {
    return KnownBits.partly(Values.bits(value, width()), free);
  }

  /** The plain scalar whose free bits are taken from {@code bits}. */
  public Object withFreeBits(WideInt bits) {
    WideInt merged = Values.bits(value, width()).and(free.not()).or(bits.and(free));
    return value instanceof Pointer ? Pointer.without(merged.low()) : Values.of(merged);
  }

  /** Values that a use really may see, {@link #value} first. */
  public List<Object> samples() {
    Set<Object> samples = new LinkedHashSet<>();
    samples.add(value);
    samples.addAll(alternatives);
    if (spread == Spread.ALL) {
      int width = width();
      WideInt lowest = free.and(free.negate());
      WideInt highest = WideInt.oneBit(width, free.activeBits() - 1);
      for (WideInt bits :
          List.of(
              WideInt.zero(width),
              free,
              lowest,
              highest,
              highest.not(),
              lowest.not(),
              lowest.shl(1))) {
        samples.add(withFreeBits(bits));
      }
    }
    return List.copyOf(samples);
  }

  /** The plain scalar that the run goes on with, for any scalar but poison. */
  public static Object valueOf(Object scalar) {
    return scalar instanceof Uncertain uncertain ? uncertain.value : scalar;
  }

  /** What is known of the bits of any scalar but poison. */
  public static KnownBits knownOf(Object scalar, int width) {
    return scalar instanceof Uncertain uncertain
        ? uncertain.known()
        : KnownBits.constant(Values.bits(scalar, width));
  }
}
