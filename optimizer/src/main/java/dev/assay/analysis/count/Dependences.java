package dev.assay.analysis.count;

import dev.assay.analysis.scev.Atom;
import dev.assay.analysis.scev.HeaderPhi;
import dev.assay.analysis.scev.IntegerOperation;
import dev.assay.analysis.scev.Polynomial;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Load;
import dev.assay.ir.MetadataValue;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Switch;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds out which values follow from the arguments and iteration numbers alone. */
final class Dependences {
  private static final int MAX_VALUES = 200;
  private static final int MAX_BLOCKS = 200;
  private static final Dependence UNKNOWN = new Dependence(Dependence.Level.UNKNOWN, new BitSet());

  private final ScalarEvolution evolution;
  private final LoopForest loops;
  private final boolean reducible;
  private final BitSet arguments = new BitSet();

  Dependences(ScalarEvolution evolution) {
    this.evolution = evolution;
    loops = evolution.loops();
    reducible = loops.isReducible(loops.dominators().reversePostOrder());
  }

  /** The indices of the arguments that any known value so far has needed. */
  BitSet arguments() {
    return arguments;
  }

  private static boolean isConditional(BasicBlock block) {
    return block.terminator() instanceof Branch || block.terminator() instanceof Switch;
  }

  Dependence ofBranch(BasicBlock block) {
    return isConditional(block)
        ? of(slice -> slice.add(block.terminator().operand(0), block))
        : UNKNOWN;
  }

  /** The dependence of a polynomial that is evaluated in {@code block}. */
  Dependence of(Polynomial polynomial, BasicBlock block) {
    return of(
        slice ->
            polynomial
                .atoms()
                .forEach(
                    atom -> {
                      switch (atom) {
                        case Atom.Iteration(Loop loop) -> slice.addIteration(loop, block);
                        case Atom.Reading(Scev scev, _) -> slice.add(scev, block);
                      }
                    }));
  }

  private Dependence of(Consumer<Slice> seed) {
    Slice data = new Slice(false);
    seed.accept(data);
    if (!data.close()) {
      return UNKNOWN;
    }
    Slice all = new Slice(true);
    seed.accept(all);
    boolean certain = all.close();
    if (!certain && (data.mergesTruthValues || data.outlivesLoop)) {
      // The likelier side of a short-circuit test, or a counter after a guessed number of
      // iterations, would pass a guess off as a result.
      return UNKNOWN;
    }
    arguments.or(certain ? all.needed : data.needed);
    return certain
        ? new Dependence(Dependence.Level.CERTAIN, all.varying)
        : new Dependence(Dependence.Level.LIKELY, data.varying);
  }

  /** All that some values are computed from; with {@code control}, the deciding branches too. */
  private final class Slice {
    private final boolean control;
    private final Set<Object> seen = new HashSet<>();
    private final Deque<Instruction> work = new ArrayDeque<>();
    private final BitSet varying = new BitSet();
    private final BitSet needed = new BitSet();
    private boolean mergesTruthValues;
    private boolean outlivesLoop;
    private boolean failed;

    Slice(boolean control) {
      this.control = control;
    }

    boolean close() {
      while (!failed && !work.isEmpty()) {
        visit(work.pop());
        failed |= seen.size() > MAX_VALUES;
      }
      return !failed;
    }

    void add(Scev scev, BasicBlock user) {
      scev.leaves().forEach(leaf -> add(leaf, user));
      for (Scev part : scev.parts()) {
        if (part instanceof Scev.AddRec recurrence) {
          addIteration(recurrence.loop(), user);
        }
      }
    }

    void addIteration(Loop loop, BasicBlock user) {
      varying.set(loop.index());
      addEndedLoops(loop, user);
    }

    void add(Value value, BasicBlock user) {
      switch (value) {
        case IntConstant _, NullConstant _ -> {}
        case Argument argument -> {
          needed.set(argument.index());
          failed |= !evolution.isAnalyzable(argument.type());
        }
        case Instruction instruction -> {
          addEndedLoops(loops.loopOf(instruction.block()), user);
          if (seen.add(instruction)) {
            work.push(instruction);
          }
        }
        case Constant _, InlineAsm _, MetadataValue _ -> failed = true;
      }
    }

    /** A value from a loop that has ended is that of its last iteration. */
    private void addEndedLoops(@Nullable Loop innermost, BasicBlock user) {
      outlivesLoop |= innermost != null && !innermost.contains(user) && !hasKnownLength(innermost);
      for (Loop loop = innermost;
          control && loop != null && !loop.contains(user);
          loop = loop.parent()) {
        if (seen.add(loop)) {
          List<BasicBlock> exiting = loop.exitingBlocks();
          boolean counted = evolution.tripCount(loop).backedges() != null;
          failed |= !counted && (!reducible || loop.blocks().size() > MAX_BLOCKS);
          (counted || failed ? exiting : loop.blocks()).forEach(this::addBranch);
        }
      }
    }

    private boolean hasKnownLength(Loop loop) {
      Scev count = evolution.tripCount(loop).backedges();
      return count != null
          && count.leaves().stream()
              .noneMatch(
                  leaf -> leaf instanceof Load || leaf instanceof CallSite || leaf instanceof Phi);
    }

    private void addBranch(BasicBlock block) {
      if (isConditional(block)) {
        add(block.terminator().operand(0), block);
      } else {
        failed |= block.terminator().successorCount() > 1;
      }
    }

    private void visit(Instruction instruction) {
      BasicBlock block = instruction.block();
      if (instruction instanceof Phi phi && evolution.isAnalyzable(phi.type())) {
        visitPhi(phi);
      } else if (instruction instanceof IntCompare test
          && test.predicate().isEquality()
          && test.left().type() instanceof PointerType) {
        failed |= !evolution.isAnalyzable(test.left().type());
        if (!failed) {
          add(
              evolution.algebra().subtract(evolution.of(test.left()), evolution.of(test.right())),
              block);
        }
      } else if (IntegerOperation.isSupported(instruction)) {
        (instruction instanceof Call call ? call.arguments() : instruction.operands())
            .forEach(operand -> add(operand, block));
      } else if ((instruction instanceof GetElementPtr || instruction instanceof Cast)
          && !(evolution.of(instruction) instanceof Scev.Unknown)) {
        add(evolution.of(instruction), block);
      } else {
        failed = true;
      }
    }

    private void visitPhi(Phi phi) {
      BasicBlock block = phi.block();
      Loop headed = loops.loopHeadedBy(block);
      if (headed != null && evolution.of(phi) instanceof Scev.AddRec recurrence) {
        add(recurrence, block);
        return;
      }
      for (int i = 0; i < phi.incomingCount(); i++) {
        failed |= !loops.dominators().isReachable(phi.incomingBlock(i));
        add(phi.incomingValue(i), block);
      }
      if (headed != null) {
        varying.set(headed.index());
      }
      if (headed == null ? phi.incomingCount() > 1 : HeaderPhi.of(phi, headed) == null) {
        mergesTruthValues |=
            headed != null
                || phi.type().equals(Type.I1)
                || phi.operands().stream().allMatch(IntConstant.class::isInstance);
        if (control) {
          addBranchesInto(block);
        }
      }
    }

    private void addBranchesInto(BasicBlock merge) {
      BasicBlock top = loops.dominators().immediateDominator(merge);
      Set<BasicBlock> between = new HashSet<>();
      Deque<BasicBlock> pending = new ArrayDeque<>(merge.predecessors());
      while (!pending.isEmpty() && !failed) {
        BasicBlock block = pending.pop();
        if (between.add(block)) {
          addBranch(block);
          addEndedLoops(loops.loopOf(block), merge);
          failed |= !reducible || between.size() > MAX_BLOCKS;
          if (block != top) {
            pending.addAll(block.predecessors());
          }
        }
      }
    }
  }
}
