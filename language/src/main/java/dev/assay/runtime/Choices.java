package dev.assay.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.arith.WideInt;
import dev.assay.ir.Type;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Settles what the semantics leave open: {@code freeze}, the bits of a NaN, and fast-math.
 *
 * <p>When tracking, a value that depends on a choice stays {@link Uncertain}, so that a comparison
 * can tell what else the run might have given.
 */
public final class Choices {
  /** The source of arbitrary bits. */
  @FunctionalInterface
  public interface Chooser {
    Chooser ZEROS = WideInt::zero;

    WideInt pick(int width);

    /** Zeros for seed 0; otherwise random bits that often are an edge value. */
    static Chooser seeded(long seed) {
      SplittableRandom random = new SplittableRandom(seed);
      return seed == 0
          ? ZEROS
          : width ->
              switch (random.nextInt(8)) {
                case 0 -> WideInt.zero(width);
                case 1 -> WideInt.allOnes(width);
                case 2 -> WideInt.signedMin(width);
                default ->
                    WideInt.ofWords(128, random.nextLong(), random.nextLong()).extend(width, true);
              };
    }
  }

  private final Machine machine;
  private final boolean tracking;
  private final boolean varies;
  private Chooser chooser;
  private boolean followed;

  Choices(Machine machine, boolean tracking, long seed) {
    this.machine = machine;
    this.tracking = tracking;
    this.varies = tracking || seed != 0;
    this.chooser = Chooser.seeded(seed);
  }

  public boolean isTracking() {
    return tracking;
  }

  /** Whether floating point is more than what the hardware gives. */
  public boolean variesFloats() {
    return varies;
  }

  public void setChooser(Chooser chooser) {
    this.chooser = chooser;
  }

  /**
   * Whether a choice has steered this run, through a branch, an address or the like. If so, other
   * choices might have given any outcome, undefined behaviour included.
   */
  public boolean wasFollowed() {
    return followed;
  }

  public void follow() {
    followed = true;
  }

  void reset() {
    followed = false;
  }

  public WideInt pick(int width) {
    return chooser.pick(width);
  }

  /** {@code value}, of which the {@code free} bits were chosen. */
  public Object chose(Object value, WideInt free) {
    return tracking && !free.isZero() ? Uncertain.chosen(value, free, machine.current()) : value;
  }

  @TruffleBoundary
  public Object freeze(Type type, Object value) {
    return Values.firstIrregular(value) == null
        ? value
        : Geometry.map(type, value, this::freezeScalar);
  }

  private Object freezeScalar(Type type, Object scalar) {
    Object open = scalar instanceof Poison ? machine.geometry().undef(type, null) : scalar;
    if (!(open instanceof Uncertain uncertain) || uncertain.isWellDefined()) {
      return open;
    }
    Object value =
        switch (uncertain.spread()) {
          case ALL -> uncertain.withFreeBits(pick(uncertain.width()));
          case SOME -> uncertain.samples().get((int) pick(8).low() % uncertain.samples().size());
          case CHOSEN, UNKNOWN -> uncertain.value();
        };
    return chose(
        value, uncertain.mayBePoison() ? WideInt.allOnes(uncertain.width()) : uncertain.free());
  }

  /**
   * The plain value of a scalar that steers the run.
   *
   * @param use what the scalar is, such as "the branch condition"
   */
  @TruffleBoundary
  public Object require(Object scalar, String use) {
    requireDefined(scalar, use);
    if (scalar instanceof Uncertain uncertain) {
      follow();
      return uncertain.value();
    }
    return scalar;
  }

  /** Checks that no part of the value is poison or undef, as {@code noundef} demands. */
  @TruffleBoundary
  public void requireDefined(Object value, String use) {
    switch (value) {
      case Poison poison ->
          throw Fault.undefined(Violation.POISON, use + " is poison").causedBy(poison);
      case Uncertain undef when undef.isUndef() ->
          throw Fault.undefined(Violation.UNDEF, use + " is undef").causedBy(undef);
      case Uncertain doubtful when !doubtful.isWellDefined() -> follow();
      case Object[] elements ->
          Arrays.stream(elements).forEach(element -> requireDefined(element, use));
      default -> {}
    }
  }
}
