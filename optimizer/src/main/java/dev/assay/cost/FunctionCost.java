package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.target.ContextRule;
import dev.assay.target.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/**
 * What each block and instruction of a function costs in its context. Later changes to the function
 * do not show in it.
 *
 * <p>The throughput of a block is that of its busiest unit, so an instruction that needs only other
 * units costs nothing there. In the other kinds a block is the sum of its instructions.
 */
public final class FunctionCost {
  private final Function function;
  private final CostKind kind;
  private final List<List<Term>> terms;
  private final IdentityHashMap<Term, Term> edgeCopies;
  private final Unit[] bottlenecks;
  private final Cost[] blocks;
  private final double[] instructions;
  private final Cost total;

  FunctionCost(Function function, CostKind kind, Ledger ledger) {
    this.function = function;
    this.kind = kind;
    terms = ledger.terms();
    edgeCopies = ledger.edgeCopies();
    bottlenecks = new Unit[terms.size()];
    blocks = new Cost[terms.size()];
    instructions = new double[function.valueIdLimit()];
    Cost all = Cost.ZERO;
    for (BasicBlock block : function.blocks()) {
      int id = block.id();
      bottlenecks[id] = bottleneckOf(terms.get(id));
      double sum = 0;
      for (Term term : terms.get(id)) {
        double cost = term.cost(kind, bottlenecks[id]);
        instructions[payer(block, term).id()] += cost;
        sum += cost;
      }
      blocks[id] = Cost.of(sum);
      all = all.plus(blocks[id]);
    }
    total = all;
  }

  /**
   * The instruction of {@code block} whose cost includes a term. The terminator pays for guests.
   */
  public static Instruction payer(BasicBlock block, Term term) {
    return term.cause().block() == block ? term.cause() : block.last();
  }

  /** The unit that these terms keep busy for longest. */
  private static Unit busiest(List<Term> terms) {
    Map<Unit, Double> use = new EnumMap<>(Unit.class);
    for (Term term : terms) {
      use.merge(Unit.ISSUE, term.use(Unit.ISSUE) * term.weight().throughput(), Double::sum);
      if (term.unit() != Unit.ISSUE) {
        use.merge(term.unit(), term.use(term.unit()) * term.weight().throughput(), Double::sum);
      }
    }
    return use.isEmpty()
        ? Unit.ISSUE
        : Collections.max(use.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  public Function function() {
    return function;
  }

  /** Each block once. */
  public Cost total() {
    return total;
  }

  /** One execution of a block. */
  public Cost of(BasicBlock block) {
    return blocks[block.id()];
  }

  /**
   * An instruction's share of its block. Copies for phis and hoisted code count as the
   * terminator's.
   */
  public Cost of(Instruction instruction) {
    return Cost.of(instructions[instruction.id()]);
  }

  /**
   * The cost of a run, given the counts of blocks and edges. Code that comes after a block's branch
   * counts by its edge: some copies for phis, and the jump by which a latch leaves its loop.
   */
  public Cost executed(
      ToDoubleFunction<BasicBlock> counts, ToDoubleBiFunction<BasicBlock, BasicBlock> edges) {
    DominatorTree dominators = new DominatorTree(function);
    Cost sum = Cost.ZERO;
    for (BasicBlock block : function.blocks()) {
      double count = counts.applyAsDouble(block);
      if (count == 0) {
        continue;
      }
      List<Term> leaving = new ArrayList<>();
      for (Term term : terms(block)) {
        Term copy = edgeCopies.get(term);
        if (copy == null) {
          leaving.add(term);
        } else {
          sum =
              sum.plus(
                  costOf(List.of(copy)).times(edges.applyAsDouble(block, copy.cause().block())));
        }
      }
      List<Term> repeating =
          leaving.stream()
              .filter(term -> term.weight().rule() != ContextRule.BRANCH_LOOP_EXIT_JUMP)
              .toList();
      double repeats = repeating.size() == leaving.size() ? 0 : repeats(block, dominators, edges);
      sum = sum.plus(costOf(leaving).times(count - repeats)).plus(costOf(repeating).times(repeats));
    }
    return sum;
  }

  /** How often a latch goes back to the header that it most often goes to. */
  private static double repeats(
      BasicBlock latch,
      DominatorTree dominators,
      ToDoubleBiFunction<BasicBlock, BasicBlock> edges) {
    return latch.successors().stream()
        .filter(next -> dominators.dominates(next, latch))
        .mapToDouble(header -> edges.applyAsDouble(latch, header))
        .max()
        .orElse(0);
  }

  private Cost costOf(List<Term> work) {
    Unit unit = bottleneckOf(work);
    return Cost.of(work.stream().mapToDouble(term -> term.cost(kind, unit)).sum());
  }

  private Unit bottleneckOf(List<Term> work) {
    return kind == CostKind.THROUGHPUT ? busiest(work) : Unit.ISSUE;
  }

  public List<Term> terms(BasicBlock block) {
    return Collections.unmodifiableList(terms.get(block.id()));
  }

  /** The unit that limits a block's throughput; {@link Unit#ISSUE} in the other kinds. */
  public Unit bottleneck(BasicBlock block) {
    return bottlenecks[block.id()];
  }

  /** One term of a block, with the rule and the entries that gave it. */
  public Estimate explain(BasicBlock block, Term term) {
    String rule = term.weight().rule().keyword() + (term.why().isEmpty() ? "" : ", " + term.why());
    return Estimate.of(
        rule, Cost.of(term.cost(kind, bottleneck(block))), term.price(), term.weight());
  }
}
