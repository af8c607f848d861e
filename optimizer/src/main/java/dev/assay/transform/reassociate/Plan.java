package dev.assay.transform.reassociate;

import dev.assay.arith.WideInt;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way to compute a tree: steps, each after its operands. A step that the function already has
 * is not planned again, so the parts of a tree that keep their shape also keep their flags.
 */
final class Plan {
  record Step(Opcode opcode, List<Term> operands, int level) {}

  private final Tree tree;
  private final Ranks ranks;
  private final SharedPairs pairs;
  private final Numbers numbers;
  private final List<Step> steps = new ArrayList<>();
  private final Set<Instruction> reused = new LinkedHashSet<>();
  private @Nullable Term result;

  Plan(Tree tree, Ranks ranks, SharedPairs pairs) {
    this.tree = tree;
    this.ranks = ranks;
    this.pairs = pairs;
    numbers = new Numbers(type());
  }

  Tree tree() {
    return tree;
  }

  Type type() {
    return tree.root().type();
  }

  Numbers numbers() {
    return numbers;
  }

  List<Step> steps() {
    return steps;
  }

  /** The instructions that stand in for steps. */
  Set<Instruction> reused() {
    return reused;
  }

  Term result() {
    return Objects.requireNonNull(result);
  }

  void finish(Term value) {
    result = value;
  }

  /** Whether the plan differs from the code as it is, and may be carried out. */
  boolean isRewrite() {
    return !reused.contains(tree.root()) && !tree.members().isEmpty() && numbers.stayedInRange();
  }

  Term term(Value value) {
    return new Term.Existing(value, ranks.level(value, tree.root().block()), ranks.order(value));
  }

  Term apply(Opcode opcode, Term... operands) {
    Instruction existing = find(opcode, List.of(operands));
    if (existing != null) {
      reused.add(existing);
      return term(existing);
    }
    Term last = operands[operands.length - 1];
    int level = Math.max(operands[0].level(), last.level());
    steps.add(new Step(opcode, List.of(operands), level));
    return new Term.Planned(steps.size() - 1, level, Math.max(operands[0].order(), last.order()));
  }

  Opcode subtraction() {
    return type().isFloatOrFloatVector() ? Opcode.FSUB : Opcode.SUB;
  }

  Term negate(Term value) {
    return type().isFloatOrFloatVector()
        ? apply(Opcode.FNEG, value)
        : apply(Opcode.SUB, term(numbers.of(0)), value);
  }

  /** Multiplies by a number, with a shift or a negation where that will do. */
  Term scale(Term value, Constant factor) {
    if (factor.equals(numbers.of(1))) {
      return value;
    }
    if (factor.equals(numbers.of(-1))) {
      return negate(value);
    }
    Opcode multiply = Family.PRODUCT.opcode(type());
    WideInt number = Constants.intValue(factor);
    if (number != null
        && number.isPowerOfTwo()
        && find(multiply, List.of(value, term(factor))) == null) {
      return apply(Opcode.SHL, value, term(numbers.of(number.log2())));
    }
    return apply(multiply, value, term(factor));
  }

  /** Whether code outside the tree computes this already. */
  boolean isComputedElsewhere(Opcode opcode, List<Term> operands) {
    Instruction existing = find(opcode, operands);
    return existing != null && !tree.members().contains(existing);
  }

  boolean isWantedLater(Opcode opcode, List<Term> operands) {
    List<Value> values = values(operands);
    return values.size() == operands.size() && pairs.isWantedLater(opcode, values, tree.root());
  }

  /** The members of the tree that nothing needs once the plan is carried out. */
  List<Instruction> replaced() {
    Set<Value> needed = new HashSet<>(values(List.of(result())));
    steps.forEach(step -> needed.addAll(values(step.operands())));
    Set<Instruction> dead = new LinkedHashSet<>(List.of(tree.root()));
    for (Instruction member : tree.members()) {
      if (!needed.contains(member) && dead.containsAll(member.users())) {
        dead.add(member);
      }
    }
    return List.copyOf(dead);
  }

  private @Nullable Instruction find(Opcode opcode, List<Term> operands) {
    List<Value> values = values(operands);
    return values.size() == operands.size() ? pairs.find(opcode, values, tree.root()) : null;
  }

  private static List<Value> values(List<Term> terms) {
    List<Value> values = new ArrayList<>(2);
    for (Term term : terms) {
      if (term instanceof Term.Existing existing) {
        values.add(existing.value());
      }
    }
    return values;
  }
}
