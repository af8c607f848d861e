package dev.assay.analysis.scev;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.analysis.BitFacts;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.KnownBits;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntRange;
import dev.assay.ir.Lists;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what is known in one block about each atom, when a proof first needs it. */
final class Facts {
  /** No counter of an analyzable type can get this far without wrapping. */
  private static final Interval ANY_ITERATION =
      Interval.upTo(Whole.powerOfTwo(ScalarEvolution.MAX_BITS + 2));

  private static final int MAX_NESTING = 12;
  private static final int MAX_GUARDS = 8;

  private final ScalarEvolution evolution;
  private final Prover prover;
  private final BasicBlock block;
  private final Inequalities known = new Inequalities(this::describe);

  /** By rank. */
  private final LongObjectHashMap<Atom> described = new LongObjectHashMap<>();

  private final Set<Scev> nonZero = new HashSet<>();

  /** The loops whose iterations were described while their trip count was being worked out. */
  private final Set<Loop> awaited = new HashSet<>();

  private @Nullable List<Guards.Guard> unread;
  private int nesting;

  Facts(ScalarEvolution evolution, Prover prover, BasicBlock block) {
    this.evolution = evolution;
    this.prover = prover;
    this.block = block;
  }

  Inequalities known() {
    return known;
  }

  /** What an atom's type or its loop's bound says of it. This often saves reading the guards. */
  Interval plainRange(Atom atom) {
    return switch (atom) {
      case Atom.Reading(Scev scev, boolean signed) ->
          Interval.full(evolution.algebra().bits(scev), signed);
      case Atom.Iteration(Loop loop) -> {
        BigInteger most = evolution.tripCount(loop).maxBackedges();
        yield most == null ? ANY_ITERATION : Interval.upTo(Whole.of(most));
      }
    };
  }

  /** Whether a guard says that the two differ. */
  boolean areUnequal(Scev a, Scev b) {
    readGuards(a.subjects());
    readGuards(b.subjects());
    Algebra algebra = evolution.algebra();
    return nonZero.contains(algebra.subtract(a, b)) || nonZero.contains(algebra.subtract(b, a));
  }

  private void describe(Atom atom) {
    boolean postponed =
        atom instanceof Atom.Iteration(Loop loop)
            && awaited.contains(loop)
            && evolution.tripCounts().isKnown(loop)
            && awaited.remove(loop);
    if (described.get(atom.rank()) != null && !postponed) {
      return;
    }
    switch (atom) {
      case Atom.Iteration(Loop loop) -> {
        described.put(atom.rank(), atom);
        known.restrict(atom, ANY_ITERATION);
        nested(() -> describeIteration(atom, loop));
      }
      case Atom.Reading(Scev scev, _) -> {
        for (boolean signed : List.of(true, false)) {
          Atom reading = new Atom.Reading(scev, signed);
          described.put(reading.rank(), reading);
          known.restrict(reading, Interval.full(evolution.algebra().bits(scev), signed));
        }
        nested(
            () -> {
              describeStructure(scev);
              readGuards(scev.subjects());
              linkReadings(scev);
            });
      }
    }
  }

  private void nested(Runnable work) {
    if (nesting < MAX_NESTING) {
      nesting++;
      work.run();
      nesting--;
    }
  }

  private void describeIteration(Atom iteration, Loop loop) {
    TripCount count = evolution.tripCount(loop);
    if (!evolution.tripCounts().isKnown(loop)) {
      awaited.add(loop);
    }
    BigInteger most = count.maxBackedges();
    if (most != null) {
      known.restrict(iteration, Interval.upTo(Whole.of(most)));
    }
    for (TripCount.Exit exit : count.exits()) {
      if (exit.limit() != null) {
        known.assumeNonNegative(prover.lift(exit.limit(), false).minus(Polynomial.of(iteration)));
      }
    }
    readGuards(List.of(loop));
  }

  private void describeStructure(Scev scev) {
    switch (scev) {
      case Scev.Unknown unknown -> describeLeaf(unknown);
      case Scev.UDiv quotient -> describeQuotient(quotient);
      case Scev.MinMax choice -> describeChoice(choice);
      case Scev.Const _, Scev.Conversion _, Scev.Add _, Scev.Mul _, Scev.AddRec _ -> {}
    }
  }

  private void describeLeaf(Scev.Unknown leaf) {
    if (leaf.isPointer() || isErased(leaf.value())) {
      return;
    }
    KnownBits bits = BitFacts.of(leaf.value());
    if (!bits.isUnknown() && !bits.hasConflict()) {
      known.restrict(
          new Atom.Reading(leaf, true),
          new Interval(Whole.of(bits.signedMin(), true), Whole.of(bits.signedMax(), true)));
      known.restrict(
          new Atom.Reading(leaf, false),
          new Interval(Whole.of(bits.unsignedMin(), false), Whole.of(bits.unsignedMax(), false)));
    }
    IntRange declared = BitFacts.declaredRange(leaf.value());
    for (boolean signed : List.of(true, false)) {
      if (declared != null) {
        Whole low = Whole.of(declared.lower(), signed);
        Whole high = Whole.of(declared.upper().add(-1), signed);
        if (low.compareTo(high) <= 0) {
          known.restrict(new Atom.Reading(leaf, signed), new Interval(low, high));
        }
      }
    }
    if (leaf.value() instanceof IntBinary remainder
        && remainder.op() == IntOp.SREM
        && remainder.right() instanceof IntConstant divisor
        && !divisor.isZero()) {
      Whole most = Whole.of(divisor.value(), true).abs().subtract(Whole.ONE);
      known.restrict(new Atom.Reading(leaf, true), new Interval(most.negate(), most));
    }
  }

  private void describeQuotient(Scev.UDiv quotient) {
    Atom atom = new Atom.Reading(quotient, false);
    Polynomial dividend = prover.lift(quotient.dividend(), false);
    Whole divisor =
        quotient.divisor() instanceof Scev.Const constant && !constant.isZero()
            ? Whole.of(constant.value(), false)
            : null;
    if (divisor == null) {
      known.assumeNonNegative(dividend.minus(Polynomial.of(atom)));
      return;
    }
    Interval range =
        known
            .roughRange(dividend)
            .intersect(Interval.full(evolution.algebra().bits(quotient), false));
    known.restrict(
        atom, new Interval(range.low().floorDivide(divisor), range.high().floorDivide(divisor)));
    Polynomial remainder = dividend.minus(Polynomial.of(atom).times(divisor));
    known.assumeNonNegative(remainder);
    known.assumeNonNegative(remainder.negate().plus(divisor).plus(-1));
  }

  private void describeChoice(Scev.MinMax choice) {
    Atom atom = new Atom.Reading(choice, choice.kind().isSigned());
    List<Polynomial> options =
        Lists.map(choice.operands(), operand -> prover.lift(operand, choice.kind().isSigned()));
    known.restrict(
        atom, options.stream().map(known::roughRange).reduce(Interval::hull).orElseThrow());
    known.assumeOneOf(atom, options);
    for (Polynomial option : options) {
      known.assumeNonNegative(Prover.slack(choice.kind().prefers(), Polynomial.of(atom), option));
    }
  }

  /** The signed and the unsigned reading agree unless the top bit is set. */
  private void linkReadings(Scev scev) {
    int bits = evolution.algebra().bits(scev);
    Polynomial signed = scev.reading(true);
    Polynomial unsigned = scev.reading(false);
    Interval signedRange = known.roughRange(signed);
    if (signedRange.high().signum() < 0) {
      known.assumeZero(signed.plus(Whole.powerOfTwo(bits)).minus(unsigned));
    } else if (known.isNonNegative(signed)
        || known.isNonNegative(Polynomial.of(Interval.full(bits, true).high()).minus(unsigned))) {
      Interval both = signedRange.intersect(known.roughRange(unsigned));
      known.restrict(new Atom.Reading(scev, true), both);
      known.restrict(new Atom.Reading(scev, false), both);
      known.assumeZero(unsigned.minus(signed));
    }
  }

  /** A pass may go on with the analysis of what comes before the code that it has rewritten. */
  private static boolean isErased(Value value) {
    return value instanceof Instruction instruction && !instruction.isAttached();
  }

  private void readGuards(List<Object> subjects) {
    if (unread == null) {
      unread = evolution.guards().at(block);
    }
    List<Guards.Guard> relevant = new ArrayList<>();
    for (int i = unread.size() - 1; i >= 0; i--) {
      Guards.Guard guard = unread.get(i);
      if (guard.concerns(subjects, block)) {
        unread.remove(i);
        if (evolution.isAnalyzable(guard.left().type())
            && !isErased(guard.left())
            && !isErased(guard.right())) {
          relevant.add(guard);
        }
      }
    }
    // A later guard can show that the operands of an earlier one do not wrap.
    for (int round = 0; round < Math.min(2, relevant.size()); round++) {
      for (int i = Math.max(0, relevant.size() - MAX_GUARDS); i < relevant.size(); i++) {
        assume(relevant.get(i));
      }
    }
  }

  private void assume(Guards.Guard guard) {
    IntPredicate predicate = guard.predicate();
    if (predicate == IntPredicate.NE) {
      nonZero.add(
          evolution.algebra().subtract(evolution.of(guard.left()), evolution.of(guard.right())));
    }
    for (boolean signed :
        predicate.isEquality() ? List.of(false, true) : List.of(predicate.isSigned())) {
      Polynomial left = operand(guard.left(), signed);
      Polynomial right = operand(guard.right(), signed);
      Polynomial difference = left.minus(right);
      if (predicate == IntPredicate.EQ) {
        known.assumeZero(difference);
      } else if (predicate != IntPredicate.NE) {
        known.assumeNonNegative(Prover.slack(predicate, left, right));
      } else if (known.isNonNegative(difference)) {
        known.assumeNonNegative(difference.plus(-1));
      } else if (known.isNonNegative(difference.negate())) {
        known.assumeNonNegative(difference.negate().plus(-1));
      }
    }
  }

  /** A guard's operand was not poison, so what its flags promise fits its type. */
  private Polynomial operand(Value value, boolean signed) {
    Polynomial lifted = prover.lift(value, signed);
    Interval type = Interval.full(evolution.algebra().integerType(value.type()).bits(), signed);
    Interval range = known.roughRange(lifted);
    if (range.low().compareTo(type.low()) < 0) {
      known.assumeNonNegative(lifted.plus(type.low().negate()));
    }
    if (range.high().compareTo(type.high()) > 0) {
      known.assumeNonNegative(lifted.negate().plus(type.high()));
    }
    return lifted;
  }
}
