package dev.assay.analysis.scev;

import dev.assay.arith.CastOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proves comparisons and the absence of wrapping in one block.
 *
 * <p>It <em>lifts</em> a wrapping expression to a polynomial over the whole numbers. Any polynomial
 * that agrees with the expression modulo 2^bits, and provably stays in the type's range, is its
 * value. Where none is found, the expression as a whole becomes an atom.
 */
public final class Prover {
  private final ScalarEvolution evolution;
  private final Algebra algebra;
  private final Facts facts;
  private final Inequalities known;
  private final Map<Atom.Reading, Polynomial> lifted = new HashMap<>();

  /**
   * What the current question has tried to lift. Facts that are learnt later may let a failed lift
   * succeed, but trying again at once takes time that is exponential in the depth of nested minima.
   */
  private final Set<Atom.Reading> attempted = new HashSet<>();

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
    return known.upperBound(lift(scev, false)).min(Interval.full(algebra.bits(scev), false).high());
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
    if (scev instanceof Scev.Const constant) {
      return Polynomial.of(constant.value(), signed);
    }
    Atom.Reading reading = new Atom.Reading(scev, signed);
    Polynomial result = scev instanceof Scev.Unknown ? null : lifted.get(reading);
    if (result == null && !(scev instanceof Scev.Unknown)) {
      result = tryLiftOnce(reading);
    }
    return result == null ? Polynomial.of(reading) : result;
  }

  private @Nullable Polynomial tryLiftOnce(Atom.Reading reading) {
    boolean outermost = attempted.isEmpty();
    Polynomial result = attempted.add(reading) ? tryLift(reading.scev(), reading.signed()) : null;
    if (outermost) {
      attempted.clear();
    }
    if (result != null) {
      lifted.put(reading, result);
    }
    return result;
  }

  private @Nullable Polynomial tryLift(Scev scev, boolean signed) {
    int bits = algebra.bits(scev);
    BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
    Set<Polynomial> tried = new HashSet<>();
    for (boolean signedLeaves : List.of(signed, !signed)) {
      Polynomial candidate = congruent(scev, signedLeaves);
      if (!tried.add(candidate)) {
        continue;
      }
      if (fits(candidate, bits, signed)) {
        return candidate;
      }
      int sign = candidate.constant().signum();
      Polynomial shifted = candidate.plus(sign < 0 ? modulus : modulus.negate());
      if (sign != 0 && fits(shifted, bits, signed)) {
        return shifted;
      }
    }
    return null;
  }

  /** A polynomial that differs from the expression by a multiple of 2^bits. */
  Polynomial congruent(Scev scev, boolean signedLeaves) {
    Polynomial whole = Polynomial.of(new Atom.Reading(scev, signedLeaves));
    return switch (scev) {
      case Scev.Const constant -> Polynomial.of(constant.value(), true);
      case Scev.Unknown _ -> whole;
      case Scev.Add _ ->
          scev.operands().stream()
              .map(term -> congruent(term, signedLeaves))
              .reduce(Polynomial::plus)
              .orElseThrow();
      case Scev.Mul _ -> {
        List<Polynomial> factors =
            scev.operands().stream().map(factor -> congruent(factor, signedLeaves)).toList();
        boolean small = factors.stream().mapToInt(factor -> factor.termCount() - 1).sum() <= 6;
        yield small ? factors.stream().reduce(Polynomial::times).orElseThrow() : whole;
      }
      case Scev.AddRec recurrence ->
          !recurrence.isAffine()
              ? whole
              : congruent(recurrence.start(), signedLeaves)
                  .plus(
                      congruent(recurrence.step(), true)
                          .times(Polynomial.of(new Atom.Iteration(recurrence.loop()))));
      case Scev.Conversion cast ->
          switch (cast.op()) {
            case ZEXT, SEXT -> lift(cast.operand(), cast.op() == CastOp.SEXT);
            case TRUNC -> {
              Polynomial wide = congruent(cast.operand(), signedLeaves);
              yield fits(wide, algebra.bits(scev), signedLeaves) ? wide : whole;
            }
            default -> whole;
          };
      case Scev.UDiv quotient -> quotient(quotient);
      case Scev.MinMax choice -> winner(choice);
    };
  }

  private Polynomial quotient(Scev.UDiv quotient) {
    if (quotient.divisor() instanceof Scev.Const constant && !constant.isZero()) {
      Polynomial dividend = lift(quotient.dividend(), false);
      BigInteger divisor = constant.value().unsignedValue();
      if (dividend.content().mod(divisor).signum() == 0) {
        return dividend.floorDivide(divisor);
      }
    }
    return Polynomial.of(new Atom.Reading(quotient, false));
  }

  private Polynomial winner(Scev.MinMax choice) {
    Extremum kind = choice.kind();
    List<Polynomial> options =
        choice.operands().stream().map(operand -> lift(operand, kind.isSigned())).toList();
    for (Polynomial option : options) {
      if (options.stream().allMatch(other -> isNonNegative(slack(kind.prefers(), option, other)))) {
        return option;
      }
    }
    return Polynomial.of(new Atom.Reading(choice, kind.isSigned()));
  }

  /** The expression of a type that a polynomial wraps to. */
  public Scev lower(Polynomial polynomial, IntType type) {
    List<Scev> terms = new ArrayList<>(List.of(algebra.constant(type, 0)));
    polynomial
        .terms()
        .forEach(
            (monomial, coefficient) -> {
              Scev term = algebra.constant(type, coefficient);
              for (Atom atom : monomial.reversed()) {
                term =
                    algebra.mul(
                        term,
                        switch (atom) {
                          case Atom.Reading(Scev scev, boolean signed) ->
                              algebra.resize(scev, type, signed);
                          case Atom.Iteration(Loop loop) -> algebra.counter(loop, type);
                        });
              }
              terms.add(term);
            });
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
    boolean worthTrying =
        !scev.isPointer()
            && scev.parts().stream()
                .anyMatch(part -> part instanceof Scev.MinMax || part instanceof Scev.UDiv);
    Scev simpler = worthTrying ? lower(congruent(scev, true), (IntType) scev.type()) : scev;
    return simpler.size() < scev.size() ? simpler : scev;
  }
}
