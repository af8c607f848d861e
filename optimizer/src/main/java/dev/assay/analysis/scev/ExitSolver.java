package dev.assay.analysis.scev;

import dev.assay.analysis.BitFacts;
import dev.assay.arith.CastOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the first iteration in which a comparison, on which a loop goes on, fails. */
final class ExitSolver {
  private static final int MAX_TRIED_ITERATIONS = 128;

  /** An operand as {@code start + step * k}. If not {@code exact}, that holds until it wraps. */
  private record Line(Scev first, Polynomial start, Polynomial step, boolean exact) {
    boolean isInvariant() {
      return step.equals(Polynomial.ZERO);
    }
  }

  private final ScalarEvolution evolution;
  private final Algebra algebra;
  private final Prover prover;
  private final Loop loop;
  private final BasicBlock block;

  /** Whether failing the comparison is the only defined way for the loop to stop. */
  private final BooleanSupplier isOnlyEnd;

  /** Whether, besides, the loop may be assumed to stop. */
  private final BooleanSupplier mustEnd;

  ExitSolver(
      ScalarEvolution evolution,
      Loop loop,
      BasicBlock block,
      BooleanSupplier isOnlyEnd,
      BooleanSupplier mustEnd) {
    this.evolution = evolution;
    this.loop = loop;
    this.block = block;
    this.isOnlyEnd = isOnlyEnd;
    this.mustEnd = mustEnd;
    algebra = evolution.algebra();
    prover = evolution.atEntry(loop);
  }

  TripCount.Exit solve(IntPredicate stay, Value left, Value right) {
    if (!evolution.isAnalyzable(left.type())
        || Translator.isUndefined(left)
        || Translator.isUndefined(right)) {
      return TripCount.Exit.unknown(block);
    }
    Scev a = algebra.address(evolution.of(left));
    Scev b = algebra.address(evolution.of(right));
    Scev count =
        switch (stay) {
          case NE -> untilZero(algebra.subtract(a, b), () -> isMonotonic(left, right));
          case EQ -> null;
          default ->
              whileOrdered(stay, line(a, left, stay.isSigned()), line(b, right, stay.isSigned()));
        };
    if (count == null) {
      count = inNarrowType(stay, a, b);
    }
    if (count == null) {
      count = inNarrowType(stay.swapped(), b, a);
    }
    if (count == null) {
      count = byTrying(stay, left, right);
    }
    if (count == null) {
      return new TripCount.Exit(block, null, null, bound(stay, left, right));
    }
    count = prover.simplify(count);
    BigInteger max = prover.maximum(count).max(BigInteger.ZERO);
    return TripCount.Exit.exactly(
        block, max.signum() == 0 ? algebra.constant(count.type(), 0) : count, max);
  }

  private @Nullable Line line(Scev scev, @Nullable Value value, boolean signed) {
    if (algebra.isAvailableAtEntry(scev, loop)) {
      Polynomial lifted = value == null ? null : prover.lift(value, signed);
      return new Line(
          scev,
          lifted != null && isAvailable(lifted) ? lifted : prover.lift(scev, signed),
          Polynomial.ZERO,
          true);
    }
    if (!(scev instanceof Scev.AddRec recurrence)
        || recurrence.loop() != loop
        || !recurrence.isAffine()) {
      return null;
    }
    List<Polynomial> powers =
        value == null ? List.of() : prover.lift(value, signed).byPowerOf(new Atom.Iteration(loop));
    if (powers.size() == 2 && Lists.allMatch(powers, this::isAvailable)) {
      return new Line(recurrence.start(), powers.getFirst(), powers.getLast(), true);
    }
    return new Line(
        recurrence.start(),
        prover.lift(recurrence.start(), signed),
        prover.lift(recurrence.step(), true),
        false);
  }

  private boolean isAvailable(Polynomial polynomial) {
    return Lists.allMatch(polynomial.atoms(), atom -> atom.isAvailableAtEntry(loop, algebra));
  }

  /** Whether the distance between the operands moves one way, or else one of them is poison. */
  private boolean isMonotonic(Value left, Value right) {
    for (boolean signed : List.of(true, false)) {
      Line a = line(algebra.address(evolution.of(left)), left, signed);
      Line b = line(algebra.address(evolution.of(right)), right, signed);
      if (a != null
          && b != null
          && a.exact()
          && b.exact()
          && (a.isInvariant() || b.isInvariant())) {
        Polynomial step = a.step().minus(b.step());
        if (step.isConstant() && step.constant().abs().bitLength() < algebra.bits(a.first())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Solves {@code start + step * k = 0} modulo 2^bits. */
  private @Nullable Scev untilZero(Scev difference, BooleanSupplier monotonic) {
    if (difference.isZero()) {
      return difference;
    }
    if (!(difference instanceof Scev.AddRec recurrence)
        || recurrence.loop() != loop
        || !recurrence.isAffine()
        || !(recurrence.step() instanceof Scev.Const step)) {
      return null;
    }
    WideInt stride = step.value().abs();
    Scev distance =
        step.value().isNegative() ? recurrence.start() : algebra.negate(recurrence.start());
    Scev quotient = algebra.udiv(distance, algebra.constant(stride));
    int twos = stride.trailingZeros();
    boolean reachable = trailingZeros(distance) >= twos;
    if (stride.isPowerOfTwo() && (reachable || mustEnd.getAsBoolean())) {
      return quotient;
    }
    Polynomial lifted = prover.lift(distance, false);
    boolean divisible =
        lifted.content().gcd(lifted.constant()).isMultipleOf(Whole.of(stride, false));
    if (divisible || (monotonic.getAsBoolean() && isOnlyEnd.getAsBoolean())) {
      return quotient;
    }
    if (!reachable && !mustEnd.getAsBoolean()) {
      return null;
    }
    int bits = stride.width();
    BigInteger inverse =
        stride.unsignedValue().shiftRight(twos).modInverse(BigInteger.ONE.shiftLeft(bits));
    return algebra.udiv(
        algebra.mul(distance, algebra.constant(distance.type(), inverse)),
        algebra.constant(WideInt.oneBit(bits, twos)));
  }

  private int trailingZeros(Scev scev) {
    int bits = algebra.bits(scev);
    return switch (scev) {
      case Scev.Const constant -> constant.value().trailingZeros();
      case Scev.Unknown unknown ->
          scev.isPointer() ? 0 : BitFacts.of(unknown.value()).minTrailingZeros();
      case Scev.Mul _ ->
          Math.min(bits, scev.operands().stream().mapToInt(this::trailingZeros).sum());
      case Scev.Add _, Scev.AddRec _, Scev.MinMax _, Scev.Conversion _ ->
          Math.min(bits, Collections.min(Lists.map(scev.operands(), this::trailingZeros)));
      case Scev.UDiv _ -> 0;
    };
  }

  private @Nullable Scev whileOrdered(
      IntPredicate stay, @Nullable Line left, @Nullable Line right) {
    if (left == null || right == null) {
      return null;
    }
    Line low = stay.isLess() ? left : right;
    Line high = stay.isLess() ? right : left;
    IntType type = (IntType) low.first().type();
    Interval limits = Interval.full(type.bits(), stay.isSigned());
    int inclusive = stay.isStrict() ? 0 : 1;
    // The loop goes on while gap - closing * k is positive.
    Polynomial gap = high.start().minus(low.start()).plus(inclusive);
    Polynomial closing = low.step().minus(high.step());
    if (prover.isNonNegative(gap.negate())) {
      return algebra.constant(type, 0);
    }
    if (!prover.isNonNegative(closing.plus(-1)) || !prover.fits(closing, type.bits(), false)) {
      return null;
    }
    Polynomial roomAbove = Polynomial.of(limits.high()).minus(high.start()).plus(-inclusive);
    Polynomial roomBelow = low.start().plus(limits.low().negate()).plus(-inclusive);
    if (!low.exact() && !(high.isInvariant() && stopsBeforeWrapping(roomAbove, closing))) {
      return null;
    }
    if (!high.exact() && !(low.isInvariant() && stopsBeforeWrapping(roomBelow, closing))) {
      return null;
    }
    Scev stride = prover.lower(closing, type);
    Polynomial roundedUp = gap.plus(closing).plus(-1);
    if (prover.fits(roundedUp, type.bits(), false)) {
      return algebra.udiv(prover.lower(roundedUp, type), stride);
    }
    Scev top = high.first();
    Scev bottom = low.first();
    if (inclusive == 1) {
      // An inclusive limit at the end of the type is never passed without wrapping or poison.
      if (prover.isNonNegative(roomBelow)) {
        bottom = algebra.add(bottom, -1);
      } else if (prover.isNonNegative(roomAbove)
          || (high.isInvariant() && isOnlyEnd.getAsBoolean())) {
        top = algebra.add(top, 1);
      } else if (low.isInvariant() && isOnlyEnd.getAsBoolean()) {
        bottom = algebra.add(bottom, -1);
      } else {
        return null;
      }
    }
    Scev distance =
        prover.isNonNegative(gap)
            ? algebra.subtract(top, bottom)
            : algebra.subtract(
                algebra.minMax(stay.isSigned() ? Extremum.SMAX : Extremum.UMAX, top, bottom),
                bottom);
    return divideRoundingUp(distance, stride, closing);
  }

  /**
   * Whether the step that passes the limit stays inside the type. A counter whose step is a power
   * of two would otherwise cycle for ever.
   */
  private boolean stopsBeforeWrapping(Polynomial room, Polynomial step) {
    return prover.isNonNegative(room.minus(step).plus(1))
        || (step.isConstant()
            && step.constant().toBigInteger().bitCount() == 1
            && mustEnd.getAsBoolean());
  }

  private Scev divideRoundingUp(Scev distance, Scev stride, Polynomial closing) {
    if (stride.isOne()) {
      return distance;
    }
    if (prover.fits(
        prover.lift(distance, false).plus(closing).plus(-1), algebra.bits(distance), false)) {
      return algebra.udiv(algebra.add(algebra.add(distance, stride), -1), stride);
    }
    Scev any = algebra.minMax(Extremum.UMIN, distance, algebra.constant(distance.type(), 1));
    return algebra.add(any, algebra.udiv(algebra.subtract(distance, any), stride));
  }

  /** Compares an extended counter with a limit that fits its own type there. */
  private @Nullable Scev inNarrowType(IntPredicate stay, Scev counter, Scev limit) {
    if (stay == IntPredicate.EQ
        || !(counter instanceof Scev.Conversion cast)
        || !(cast.operand() instanceof Scev.AddRec narrow)
        || !algebra.isAvailableAtEntry(limit, loop)) {
      return null;
    }
    boolean signed = cast.op() == CastOp.SEXT;
    IntType type = (IntType) narrow.type();
    if (!prover.fits(prover.lift(limit, signed), type.bits(), signed)) {
      return null;
    }
    Scev narrowLimit = algebra.resize(limit, type, signed);
    if (stay == IntPredicate.NE) {
      return untilZero(algebra.subtract(narrow, narrowLimit), () -> false);
    }
    IntPredicate order = signed ? stay : stay.unsigned();
    return whileOrdered(
        order, line(narrow, null, order.isSigned()), line(narrowLimit, null, order.isSigned()));
  }

  /** Runs the first iterations of a test that depends on constants alone. */
  private @Nullable Scev byTrying(IntPredicate stay, Value left, Value right) {
    ConstantIterations iterations = new ConstantIterations(loop);
    for (int k = 0; k < MAX_TRIED_ITERATIONS; k++) {
      WideInt a = iterations.valueOf(left);
      WideInt b = a == null ? null : iterations.valueOf(right);
      if (a == null || b == null) {
        return null;
      }
      if (!stay.apply(a, b)) {
        return algebra.constant(Type.I32, k);
      }
      iterations.advance();
    }
    return null;
  }

  /** An upper bound for a test without a closed form. */
  private @Nullable BigInteger bound(IntPredicate stay, Value left, Value right) {
    Scev difference = algebra.subtract(evolution.of(left), evolution.of(right));
    if (stay == IntPredicate.EQ
        && difference instanceof Scev.AddRec recurrence
        && recurrence.loop() == loop
        && recurrence.isAffine()
        && recurrence.step() instanceof Scev.Const) {
      return BigInteger.ONE;
    }
    if (right instanceof IntConstant limit
        && isShiftedToZero(left)
        && !stay.apply(WideInt.zero(limit.type().bits()), limit.value())) {
      return BigInteger.valueOf(limit.type().bits());
    }
    // A counter that cannot wrap runs out of values, whatever it is compared with.
    for (Value operand : List.of(left, right)) {
      Line counter =
          stay.isEquality()
              ? null
              : line(algebra.address(evolution.of(operand)), operand, stay.isSigned());
      if (counter != null
          && counter.exact()
          && counter.step().isConstant()
          && !counter.isInvariant()) {
        return BigInteger.ONE
            .shiftLeft(algebra.bits(counter.first()))
            .divide(counter.step().constant().abs().toBigInteger())
            .add(BigInteger.ONE);
      }
    }
    return null;
  }

  /** Whether the value is a phi, or the phi's next value, that loses bits in each iteration. */
  private boolean isShiftedToZero(Value value) {
    Value variable = value instanceof IntBinary binary ? binary.left() : value;
    HeaderPhi cycle =
        variable instanceof Phi phi && phi.block() == loop.header()
            ? HeaderPhi.of(phi, loop)
            : null;
    return cycle != null
        && (value == cycle.phi() || value.equals(cycle.next()))
        && cycle.next() instanceof IntBinary next
        && next.left() == cycle.phi()
        && next.right() instanceof IntConstant amount
        && switch (next.op()) {
          case LSHR, SHL -> !amount.isZero();
          case UDIV -> amount.value().activeBits() > 1;
          case SDIV -> amount.value().isPositive() && !amount.isOne();
          default -> false;
        };
  }
}
