package dev.assay.transform.scalar;

import dev.assay.analysis.Aliasing;
import dev.assay.analysis.Analyses;
import dev.assay.analysis.Effects;
import dev.assay.analysis.Origins;
import dev.assay.analysis.simplify.Conditions;
import dev.assay.analysis.simplify.Simplifier;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.LocalSet;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.Annotations;
import dev.assay.transform.edit.DeadCode;
import org.jspecify.annotations.Nullable;

/**
 * Reuses what a dominating instruction computed, loaded or stored, uses what a dominating branch
 * found out, and deletes stores that change nothing or are overwritten unseen.
 *
 * <pre>
 *   store i32 %a, ptr %p                store i32 %a, ptr %p
 *   %b = load i32, ptr %p               %x = add i32 %a, %n
 *   %x = add nsw i32 %a, %n       =>    %z = mul i32 %x, %x
 *   %y = add i32 %n, %b
 *   %z = mul i32 %x, %y
 * </pre>
 */
public final class EarlyCse implements Pass {
  @Override
  public String name() {
    return "early-cse";
  }

  /** It always looks past stores that cannot alias, which LLVM does only with {@code memssa}. */
  @Override
  public Pass with(String parameter) {
    return parameter.equals("memssa") ? this : Pass.super.with(parameter);
  }

  @Override
  public void run(Function function, PassContext context) {
    new Walk(context.analyses()).run();
  }

  /** The history is null for an instruction that does not read memory. */
  private record Key(Expression expression, @Nullable MemoryHistory history) {}

  private static final class Walk {
    private static final int MAX_FACT_DEPTH = 4;

    private final DominatorTree dominators;
    private final Simplifier simplifier;
    private final Aliasing aliasing;
    private final MemoryForwarding memory;
    private final ScopedMap<Key, Instruction> available = new ScopedMap<>();
    private final ScopedMap<Value, Constant> facts = new ScopedMap<>();

    /** The values that have ever had a fact, which few do. */
    private final LocalSet tested = new LocalSet();

    Walk(Analyses analyses) {
      dominators = analyses.dominators();
      simplifier = new Simplifier(analyses);
      aliasing = new Aliasing(analyses.layout());
      memory = new MemoryForwarding(dominators, aliasing);
    }

    void run() {
      for (BasicBlock block : dominators.preOrder()) {
        available.enter(block, dominators);
        facts.enter(block, dominators);
        memory.enter(block);
        learnFromEdge(block);
        for (Instruction instruction : block) {
          visit(instruction);
        }
        memory.leave(block);
      }
      // The tables hold on to instructions, so what has lost its users goes only now.
      for (BasicBlock block : dominators.preOrder()) {
        for (Instruction instruction : block.instructions()) {
          if (!instruction.hasUses()) {
            DeadCode.eraseIfDead(instruction);
          }
        }
      }
    }

    private void learnFromEdge(BasicBlock block) {
      BasicBlock from = block.singlePredecessor();
      if (from != null && from.terminator() instanceof Branch branch) {
        learn(block, branch.condition(), branch.ifTrue() == block, 0);
      }
    }

    private void learn(BasicBlock block, Value condition, boolean holds, int depth) {
      if (!(condition instanceof LocalValue local) || depth == MAX_FACT_DEPTH) {
        return;
      }
      tested.add(local);
      facts.put(block, condition, Constants.bool(holds));
      Conditions.Junction both = Conditions.Junction.of(condition);
      Value opposite = Conditions.negated(condition);
      if (both != null && both.isAnd() == holds) {
        learn(block, both.left(), holds, depth + 1);
        learn(block, both.right(), holds, depth + 1);
      } else if (opposite != null) {
        learn(block, opposite, !holds, depth + 1);
      } else if (condition instanceof IntCompare compare
          && compare.predicate() == (holds ? IntPredicate.EQ : IntPredicate.NE)
          && compare.left() instanceof LocalValue subject
          && compare.right() instanceof IntConstant constant) {
        tested.add(subject);
        facts.put(block, subject, constant);
      }
    }

    private void visit(Instruction instruction) {
      for (int i = 0; i < instruction.operandCount() && !(instruction instanceof Phi); i++) {
        Constant known =
            instruction.operand(i) instanceof LocalValue local && tested.contains(local)
                ? facts.get(local)
                : null;
        if (known != null && !followsMustTail(instruction)) {
          instruction.setOperand(i, known);
        }
      }
      Value simpler = instruction.hasUses() ? simplifier.simplify(instruction) : null;
      if (simpler != null) {
        instruction.replaceAllUsesWith(simpler);
      }
      if (DeadCode.isDead(instruction)) {
        instruction.erase();
        return;
      }
      Effects effects = Effects.of(instruction);
      if (!reuse(instruction, effects)) {
        if (instruction instanceof Call call && call.intrinsic() == Intrinsic.ASSUME) {
          learn(call.block(), call.argument(0), true, 0);
        }
        memory.visit(instruction, effects);
      }
    }

    private static boolean followsMustTail(Instruction instruction) {
      return instruction.previous() instanceof Call call && call.tail() == Call.Tail.MUSTTAIL;
    }

    /** Replaces an instruction by an equal one that dominates it, or makes it available. */
    private boolean reuse(Instruction instruction, Effects effects) {
      if (effects.writes()
          || effects.pinned()
          || instruction instanceof Load
          || instruction.type().isVoid()
          || Origins.isLocal(instruction)) {
        return false;
      }
      Key key = new Key(Expression.of(instruction), effects.reads() ? memory.history() : null);
      Instruction earlier = available.get(key);
      if (earlier == null) {
        available.put(instruction.block(), key, instruction);
        return false;
      }
      if (earlier instanceof IntBinary || earlier instanceof Cast) {
        if (!instruction.hasFlag(earlier.flags())) {
          aliasing.forgetAddresses();
        }
      }
      Annotations.intersect(earlier, instruction);
      instruction.replaceAndErase(earlier);
      return true;
    }
  }
}
