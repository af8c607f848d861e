package dev.assay.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.arith.WideInt;
import dev.assay.ir.Type;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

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

  /** Takes small choices one way in each of several runs, until all ways have been tried. */
  @FunctionalInterface
  public interface Explorer {
    /** A number from 0 to {@code options - 1}. */
    int decide(int options);
  }

  private static final int MAX_EXPLORED_BITS = 4;

  private final Machine machine;
  private final boolean tracking;
  private final boolean varies;
  private Chooser chooser;
  private @Nullable Explorer explorer;
  private boolean followed;

  private boolean straying;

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

  /** Whether the chooser, rather than the hardware, signs NaNs and the zeros of {@code nsz}. */
  public boolean picksSigns() {
    return !tracking || straying;
  }

  /** Until the next reset, the chooser picks signs although choices are tracked. */
  public void stray() {
    straying = true;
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

  /** Until the next reset, small choices are the explorer's, and do not count as followed. */
  public void explore(Explorer explorer) {
    this.explorer = explorer;
  }

  void reset() {
    followed = false;

    straying = false;
    explorer = null;
  }

  /** One setting of the free bits, if they are few and an explorer will try the others. */
  private @Nullable Object explored(Uncertain uncertain) {
    WideInt free = uncertain.free();
    if (!tracking || free.popCount() > MAX_EXPLORED_BITS || uncertain.value() instanceof Pointer) {
      return null;
    }

    if (explorer == null) {
      return null;
    }
    WideInt bits = WideInt.zero(free.width());
    for (int i = explorer.decide(1 << free.popCount()); i > 0; i--) {
      bits = bits.sub(free).and(free);
    }
    return uncertain.withFreeBits(bits);
  }

  /** Takes fuel for the work of tracking, which can be that of hundreds of instructions. */
  public void spend(int instructions) {
    if (tracking) {
      machine.setFuel(Math.max(0, machine.fuel() - instructions));
    }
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
    Object plain = uncertain.mayBePoison() ? null : explored(uncertain);
    if (plain != null) {
      return plain;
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
      Object plain = explored(uncertain);
      if (plain != null) {
        return plain;
      }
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
