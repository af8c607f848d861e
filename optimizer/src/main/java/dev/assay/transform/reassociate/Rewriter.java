package dev.assay.transform.reassociate;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.Builder;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Annotations;
import dev.assay.transform.edit.DeadCode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Carries out a plan, with the flags that still hold. */
final class Rewriter {
  private final Plan plan;
  private final Instruction root;
  private final List<Instruction> replaced;
  private final List<Instruction> made = new ArrayList<>();

  private Rewriter(Plan plan) {
    this.plan = plan;
    root = plan.tree().root();
    replaced = plan.replaced();
  }

  /** Returns the new instructions, each after its operands. */
  static List<Instruction> apply(Plan plan) {
    return new Rewriter(plan).apply();
  }

  private List<Instruction> apply() {
    // Another grouping can overflow where the old one did not, so it promises no finite values.
    int harmless = commonFlags() & ~Flags.POISON_GENERATING;
    int flags = root.type().isFloatOrFloatVector() ? harmless : wrapFlags();
    for (Instruction reused : plan.reused()) {
      // Poison in a member reached the root before, but that of any other instruction did not.
      if (!plan.tree().members().contains(reused)) {
        Annotations.keepFlags(reused, harmless);
      }
    }
    Instruction start = root;
    for (Instruction old : replaced) {
      start = old.block().equals(root.block()) && old.comesBefore(start) ? old : start;
    }
    for (Plan.Step step : plan.steps()) {
      List<Value> operands = Lists.map(step.operands(), this::valueOf);
      Instruction instruction = create(step.opcode(), operands);
      instruction.setFlags(
          root.type().isFloatOrFloatVector() || step.opcode() == Opcode.ADD ? flags : Flags.NONE);
      made.add(Builder.before(earliestPlace(operands, start)).from(root).insert(instruction));
    }
    root.replaceAllUsesWith(valueOf(plan.result()));
    if (plan.result() instanceof Term.Planned last) {
      made.get(last.index()).takeName(root);
    }
    DeadCode.erase(root);
    DeadCode.eraseIfDead(made);
    return made;
  }

  /** Joining operands as soon as they exist keeps a long sum from holding them all in registers. */
  private Instruction earliestPlace(List<Value> operands, Instruction start) {
    Instruction place = start;
    for (Value operand : operands) {
      if (operand instanceof Instruction definition
          && definition.block().equals(root.block())
          && !definition.comesBefore(place)) {
        place = Objects.requireNonNull(definition.next());
      }
    }
    return place;
  }

  /** Partial sums stay in range if all terms have one sign, or if there is no partial sum. */
  private int wrapFlags() {
    if (!plan.tree().members().stream().allMatch(member -> member.opcode() == Opcode.ADD)) {
      return Flags.NONE;
    }
    int flags = commonFlags();
    return Flags.has(flags, Flags.NUW) || addsExactConstant() ? flags : Flags.NONE;
  }

  /** Whether the tree is one variable plus constants whose signed sum fits the type. */
  private boolean addsExactConstant() {
    BigInteger sum = BigInteger.ZERO;
    int variables = 0;
    for (Instruction member : plan.tree().members()) {
      for (Value operand : member.operands()) {
        WideInt number = Constants.intValue(operand);
        if (number != null) {
          sum = sum.add(number.signedValue());
        } else if (!(operand instanceof Instruction inner
            && inner.hasOneUse()
            && plan.tree().members().contains(inner))) {
          variables++;
        }
      }
    }
    return variables == 1
        && plan.steps().size() == 1
        && sum.bitLength() < ((IntType) root.type().scalar()).bits();
  }

  private int commonFlags() {
    return plan.tree().members().stream().mapToInt(Instruction::flags).reduce(-1, (a, b) -> a & b);
  }

  private Value valueOf(Term term) {
    return switch (term) {
      case Term.Existing existing -> existing.value();
      case Term.Planned planned -> made.get(planned.index());
    };
  }

  private Instruction create(Opcode opcode, List<Value> operands) {
    if (opcode == Opcode.FNEG) {
      return new FloatNegate(operands.getFirst());
    }
    return root.type().isFloatOrFloatVector()
        ? new FloatBinary(FloatOp.valueOf(opcode.name()), operands.getFirst(), operands.getLast())
        : new IntBinary(IntOp.valueOf(opcode.name()), operands.getFirst(), operands.getLast());
  }
}
