package dev.assay.analysis.scev;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.arith.CastOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Proves comparisons and the absence of wrapping in one block.
 *
 * <p>It <em>lifts</em> a wrapping expression to a polynomial over the whole numbers. Any polynomial
 * that agrees with the expression modulo 2^bits, and provably stays in the type's range, is its
 * value. Where none is found, the expression as a whole becomes an atom.
 */
public final class Prover {
  /**
   * A product of sums is multiplied out only if its factors have no more terms than this beyond one
   * each.
   */
  private static final int MAX_EXTRA_TERMS = 6;

  private final ScalarEvolution evolution;
  private final Algebra algebra;
  private final Facts facts;
  private final Inequalities known;

  /** By the rank of the reading. */
  private final LongObjectHashMap<Polynomial> lifted = new LongObjectHashMap<>();

  /**
   * What the current question has tried to lift. Facts that are learnt later may let a failed lift
   * succeed, but trying again at once takes time that is exponential in the depth of nested minima.
   */
  private final List<Atom.Reading> attempted = new ArrayList<>();

  Prover(ScalarEvolution evolution, BasicBlock block) {
    this.evolution = evolution;
    algebra = evolution.algebra();
    facts = new Facts(evolution, this, block);
    known = facts.known();
  }

  public boolean isNonNegative(Polynomial polynomial) {
    return known.isNonNegative(polynomial);
  }

  /** Whether the polynomial provably stays within a type. */
  public boolean fits(Polynomial polynomial, int bits, boolean signed) {
    Interval type = Interval.full(bits, signed);
    if (type.contains(polynomial.range(facts::plainRange))) {
      return true;
    }
    Interval rough = known.roughRange(polynomial);
    return (rough.low().compareTo(type.low()) >= 0
            || isNonNegative(polynomial.plus(type.low().negate())))
        && (rough.high().compareTo(type.high()) <= 0
            || isNonNegative(polynomial.negate().plus(type.high())));
  }

  /** A bound on an expression, read as unsigned. */
  public BigInteger maximum(Scev scev) {
    return known
        .upperBound(lift(scev, false))
        .min(Interval.full(algebra.bits(scev), false).high())
        .toBigInteger();
  }

  public boolean proves(IntPredicate predicate, Scev left, Scev right) {
    return proves(
        predicate,
        left,
        right,
        signed -> slack(predicate, lift(left, signed), lift(right, signed)));
  }

  /** Whether the comparison holds unless an operand is poison. */
  public boolean proves(IntPredicate predicate, Value left, Value right) {
    return evolution.isAnalyzable(left.type())
        && proves(
            predicate,
            evolution.of(left),
            evolution.of(right),
            signed -> slack(predicate, lift(left, signed), lift(right, signed)));
  }

  private interface Slack {
    Polynomial under(boolean signed);
  }

  private boolean proves(IntPredicate predicate, Scev left, Scev right, Slack slack) {
    if (left == right) {
      return predicate.isTrueWhenEqual();
    }
    if (!predicate.isEquality()) {
      return isNonNegative(slack.under(predicate.isSigned()));
    }
    if (algebra.subtract(left, right) instanceof Scev.Const difference) {
      return difference.isZero() == (predicate == IntPredicate.EQ);
    }
    for (boolean signed : List.of(true, false)) {
      Polynomial difference = slack.under(signed);
      if (predicate == IntPredicate.EQ
          ? isNonNegative(difference) && isNonNegative(difference.negate())
          : isNonNegative(difference.plus(-1)) || isNonNegative(difference.negate().plus(-1))) {
        return true;
      }
    }
    return predicate == IntPredicate.NE && facts.areUnequal(left, right);
  }

  /** What is at least zero exactly when an ordering holds. For an equality, the difference. */
  public static Polynomial slack(IntPredicate predicate, Polynomial left, Polynomial right) {
    Polynomial difference = predicate.isLess() ? right.minus(left) : left.minus(right);
    return predicate.isStrict() ? difference.plus(-1) : difference;
  }

  /** The number that a value holds unless it is poison. This also trusts its wrap flags. */
  public Polynomial lift(Value value, boolean signed) {
    if (value instanceof IntConstant constant) {
      return Polynomial.of(constant.value(), signed);
    }
    return new FlagLifter(evolution, this).lift(value, signed);
  }

  /** The number that an expression stands for, read as signed or unsigned. */
  public Polynomial lift(Scev expression, boolean signed) {
    Scev scev = algebra.address(expression);
    if (scev.inputs.length == 0) {
      return scev.reading(signed);
    }
    Atom.Reading reading = new Atom.Reading(scev, signed);
    Polynomial result = lifted.get(reading.rank());
    if (result == null && !attempted.contains(reading)) {
      result = tryLiftOnce(reading);
    }
    return result == null ? scev.reading(signed) : result;
  }

  private @Nullable Polynomial tryLiftOnce(Atom.Reading reading) {
    boolean outermost = attempted.isEmpty();
    attempted.add(reading);
    Polynomial result = tryLift(reading.scev(), reading.signed());
    if (outermost) {
      attempted.clear();
    }
    if (result != null) {
      lifted.put(reading.rank(), result);
    }
    return result;
  }

  private @Nullable Polynomial tryLift(Scev scev, boolean signed) {
    Polynomial first = congruent(scev, signed);
    Polynomial result = fitted(first, algebra.bits(scev), signed);
    Polynomial second = result == null ? congruent(scev, !signed) : first;
    return second.equals(first) ? result : fitted(second, algebra.bits(scev), signed);
  }

  /**
   * The candidate if it fits a type, or else that with its constant wrapped if that does, or null.
   */
  private @Nullable Polynomial fitted(Polynomial candidate, int bits, boolean signed) {
    if (fits(candidate, bits, signed)) {
      return candidate;
    }
    int sign = candidate.constant().signum();
    Polynomial shifted = candidate.plus(Whole.powerOfTwo(bits).multiply(Whole.of(-sign)));
    return sign != 0 && fits(shifted, bits, signed) ? shifted : null;
  }

  /** A polynomial that differs from the expression by a multiple of 2^bits. */
  Polynomial congruent(Scev scev, boolean signedLeaves) {
    return switch (scev) {
      case Scev.Const _ -> scev.reading(true);
      case Scev.Unknown _ -> scev.reading(signedLeaves);
      case Scev.Add _ -> {
        Polynomial sum = Polynomial.ZERO;
        for (Scev term : scev.inputs) {
          sum = sum.plus(congruent(term, signedLeaves));
        }
        yield sum;
      }
      case Scev.Mul _ -> product(scev, signedLeaves);
      case Scev.AddRec recurrence ->
          !recurrence.isAffine()
              ? scev.reading(signedLeaves)
              : congruent(recurrence.start(), signedLeaves)
                  .plus(
                      congruent(recurrence.step(), true)
                          .times(Polynomial.of(new Atom.Iteration(recurrence.loop()))));
      case Scev.Conversion cast ->
          switch (cast.op()) {
            case ZEXT, SEXT -> lift(cast.operand(), cast.op() == CastOp.SEXT);
            case TRUNC -> {
              Polynomial wide = congruent(cast.operand(), signedLeaves);
              yield fits(wide, algebra.bits(scev), signedLeaves)
                  ? wide
                  : scev.reading(signedLeaves);
            }
            default -> scev.reading(signedLeaves);
          };
      case Scev.UDiv quotient -> quotient(quotient);
      case Scev.MinMax choice -> winner(choice);
    };
  }

  private Polynomial product(Scev scev, boolean signedLeaves) {
    List<Polynomial> factors =
        Lists.map(scev.operands(), factor -> congruent(factor, signedLeaves));
    int extraTerms = 0;
    for (Polynomial factor : factors) {
      extraTerms += factor.termCount() - 1;
    }
    if (extraTerms > MAX_EXTRA_TERMS) {
      return scev.reading(signedLeaves);
    }
    Polynomial product = factors.get(0);
    for (int i = 1; i < factors.size(); i++) {
      product = product.times(factors.get(i));
    }
    return product;
  }

  private Polynomial quotient(Scev.UDiv quotient) {
    if (quotient.divisor() instanceof Scev.Const constant && !constant.isZero()) {
      Polynomial dividend = lift(quotient.dividend(), false);
      Whole divisor = Whole.of(constant.value(), false);
      if (dividend.content().isMultipleOf(divisor)) {
        return dividend.floorDivide(divisor);
      }
    }
    return quotient.reading(false);
  }

  private Polynomial winner(Scev.MinMax choice) {
    Extremum kind = choice.kind();
    List<Polynomial> options =
        Lists.map(choice.operands(), operand -> lift(operand, kind.isSigned()));
    for (Polynomial option : options) {
      if (Lists.allMatch(options, other -> isNonNegative(slack(kind.prefers(), option, other)))) {
        return option;
      }
    }
    return choice.reading(kind.isSigned());
  }

  /** The expression of a type that a polynomial wraps to. */
  public Scev lower(Polynomial polynomial, IntType type) {
    List<Scev> terms = new ArrayList<>(polynomial.termCount() + 1);
    terms.add(algebra.constant(type, 0));
    for (int i = 0; i < polynomial.termCount(); i++) {
      Scev term = algebra.constant(polynomial.coefficientAt(i).truncate(type.bits()));
      List<Atom> atoms = polynomial.monomialAt(i).atoms();
      for (int factor = atoms.size() - 1; factor >= 0; factor--) {
        term =
            algebra.mul(
                term,
                switch (atoms.get(factor)) {
                  case Atom.Reading(Scev scev, boolean signed) ->
                      algebra.resize(scev, type, signed);
                  case Atom.Iteration(Loop loop) -> algebra.counter(loop, type);
                });
      }
      terms.add(term);
    }
    return algebra.add(terms);
  }

  /** Like {@link Algebra#resize}, but moves an extension inside whatever does not wrap here. */
  public Scev resize(Scev scev, IntType type, boolean signed) {
    return algebra.bits(scev) < type.bits()
        ? lower(lift(scev, signed), type)
        : algebra.resize(scev, type, signed);
  }

  /** An equal integer expression without the minima, maxima and divisions that are settled here. */
  public Scev simplify(Scev scev) {
    boolean worthTrying = !scev.isPointer() && scev.choosesOrDivides;
    Scev simpler = worthTrying ? lower(congruent(scev, true), (IntType) scev.type()) : scev;
    return simpler.size() < scev.size() ? simpler : scev;
  }
}
