package dev.assay.transform.reassociate;

import java.util.function.BiPredicate;
import dev.assay.ir.Constant;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
/** Joins the operands of a flattened tree in order of rank. */
final class Chains {
  /** A term, or in a sum its negation, which costs nothing until no positive term is left. */
  record Signed(Term term, boolean negative) {
    static Signed plus(Term term) {
      return new Signed(term, false);
    }
  }

  private final Plan plan;
  private final boolean sharesPairs;

  /** With {@code sharesPairs}, pairs that other trees hold too are joined first. */
  Chains(Plan plan, boolean sharesPairs) {
    this.plan = plan;
    this.sharesPairs = sharesPairs;
  }

  /**
   * Joins at least one operand and maybe a number. That ends the group of the outermost level:
   * there it leaves the loop with the invariants, or else comes last and can fold into an address.
   */
  Signed join(Family family, List<Signed> operands, @Nullable Constant number) {
    List<Signed> sorted = new ArrayList<>(operands);
    if (sharesPairs && sorted.size() <= SharedPairs.MAX_OPERANDS) {
      while (joinPair(family, sorted, plan::isComputedElsewhere) || joinPair(family, sorted, plan::isWantedLater)) {
        // Each join can make another possible.
      }
    }
    sorted.sort(Comparator.comparingInt((Signed operand) -> operand.term().level())
        .thenComparing(operand -> isAccumulator(operand.term()))
        .thenComparingInt(operand -> operand.term().order()));
    Signed chain = sorted.getFirst();
    Constant pending = number;
    for (Signed next : sorted.subList(1, sorted.size())) {
      if (pending != null && (next.term().level() > chain.term().level() || isAccumulator(next.term()))) {
        chain = withNumber(family, chain, pending);
        pending = null;
      }
      chain = join(family, chain, next);
    }
    return pending == null ? chain : withNumber(family, chain, pending);
  }

  /** Joining it last keeps the rest of the tree off the path from one iteration to the next. */
  private boolean isAccumulator(Term term) {
    return term instanceof Term.Existing existing
        && existing.value() instanceof Phi phi
        && phi.incomingCount() == 2
        && phi.operands().contains(plan.tree().root());
  }

  private boolean joinPair(Family family, List<Signed> operands, BiPredicate<Opcode, List<Term>> isShared) {
    for (int second = 1; second < operands.size(); second++) {
      for (int first = 0; first < second; first++) {
        Signed a = operands.get(first);
        Signed b = operands.get(second);
        List<Term> pair = a.negative() && !b.negative() ? List.of(b.term(), a.term()) : List.of(a.term(), b.term());
        Opcode opcode = a.negative() == b.negative() ? family.opcode(plan.type()) : plan.subtraction();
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
    return Signed.plus(a.negative()
        ? plan.apply(plan.subtraction(), b.term(), a.term())
        : plan.apply(plan.subtraction(), a.term(), b.term()));
  }
}
