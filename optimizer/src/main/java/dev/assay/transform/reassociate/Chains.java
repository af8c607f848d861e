package dev.assay.transform.reassociate;

import dev.assay.ir.Constant;
import dev.assay.ir.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Joins the operands of a flattened tree in order of rank. */
final class Chains {
  /** A term, or in a sum its negation, which costs nothing until no positive term is left. */
  record Signed(Term term, boolean negative) {
    static Signed plus(Term term) {
      return new Signed(term, false);
    }
  }

  /** How operands of one loop level are joined. */
  enum Shape {
    /** One after another, which needs the fewest registers. */
    SERIAL,
    /** Likewise, after the pairs that other trees hold too. */
    SHARING,
    /** In pairs, and then pairs of those, which keeps parallel work parallel. */
    BALANCED
  }

  private final Plan plan;
  private final Shape shape;

  Chains(Plan plan, Shape shape) {
    this.plan = plan;
    this.shape = shape;
  }

  /**
   * Joins at least one operand and maybe a number. That ends the group of the outermost level:
   * there it leaves the loop with the invariants, or else comes last and can fold into an address.
   */
  Signed join(Family family, List<Signed> operands, @Nullable Constant number) {
    List<Signed> sorted = new ArrayList<>(operands);
    if (shape == Shape.SHARING && sorted.size() <= SharedPairs.MAX_OPERANDS) {
      while (joinPair(family, sorted, plan::isComputedElsewhere)
          || joinPair(family, sorted, plan::isWantedLater)) {
        // Each join can make another possible.
      }
    }
    sorted.sort((a, b) -> compare(a.term(), b.term()));
    if (shape == Shape.BALANCED) {
      sorted = balanced(family, sorted);
    }
    Signed chain = sorted.getFirst();
    Constant pending = number;
    for (Signed next : sorted.subList(1, sorted.size())) {
      if (pending != null
          && (next.term().level() > chain.term().level() || isAccumulator(next.term()))) {
        chain = withNumber(family, chain, pending);
        pending = null;
      }
      chain = join(family, chain, next);
    }
    return pending == null ? chain : withNumber(family, chain, pending);
  }

  private int compare(Term a, Term b) {
    int order =
        a.level() != b.level()
            ? Integer.compare(a.level(), b.level())
            : Boolean.compare(isAccumulator(a), isAccumulator(b));
    return order != 0 ? order : Integer.compare(a.order(), b.order());
  }

  /** Joins each run of operands of one level into one, by halves. */
  private List<Signed> balanced(Family family, List<Signed> sorted) {
    List<Signed> joined = new ArrayList<>();
    Deque<Signed> run = new ArrayDeque<>();
    for (int i = 0; i < sorted.size(); i++) {
      run.add(sorted.get(i));
      if (i + 1 == sorted.size()
          || sorted.get(i + 1).term().level() != sorted.get(i).term().level()
          || isAccumulator(sorted.get(i + 1).term())) {
        while (run.size() > 1) {
          run.add(join(family, run.removeFirst(), run.removeFirst()));
        }
        joined.add(run.removeFirst());
      }
    }
    return joined;
  }

  /** Joining it last keeps the rest of the tree off the path from one iteration to the next. */
  private boolean isAccumulator(Term term) {
    return term instanceof Term.Existing existing && plan.tree().isAccumulator(existing.value());
  }

  private boolean joinPair(
      Family family, List<Signed> operands, BiPredicate<Opcode, List<Term>> isShared) {
    for (int second = 1; second < operands.size(); second++) {
      for (int first = 0; first < second; first++) {
        Signed a = operands.get(first);
        Signed b = operands.get(second);
        List<Term> pair =
            a.negative() && !b.negative()
                ? List.of(b.term(), a.term())
                : List.of(a.term(), b.term());
        Opcode opcode =
            a.negative() == b.negative() ? family.opcode(plan.type()) : plan.subtraction();
        if (isShared.test(opcode, pair)) {
          operands.remove(second);
          operands.set(first, join(family, a, b));
          return true;
        }
      }
    }
    return false;
  }

  private Signed withNumber(Family family, Signed chain, Constant number) {
    return family == Family.PRODUCT
        ? Signed.plus(plan.scale(chain.term(), number))
        : join(family, chain, Signed.plus(plan.term(number)));
  }

  private Signed join(Family family, Signed a, Signed b) {
    if (a.negative() == b.negative()) {
      return new Signed(plan.apply(family.opcode(plan.type()), a.term(), b.term()), a.negative());
    }
    return Signed.plus(
        a.negative()
            ? plan.apply(plan.subtraction(), b.term(), a.term())
            : plan.apply(plan.subtraction(), a.term(), b.term()));
  }
}
