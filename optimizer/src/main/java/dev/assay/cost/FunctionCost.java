package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.target.Unit;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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
  private final Unit[] bottlenecks;
  private final Cost[] blocks;
  private final double[] instructions;
  private final Cost total;

  FunctionCost(Function function, CostKind kind, List<List<Term>> terms) {
    this.function = function;
    this.kind = kind;
    this.terms = terms;
    bottlenecks = new Unit[terms.size()];
    blocks = new Cost[terms.size()];
    instructions = new double[function.valueIdLimit()];
    Cost all = Cost.ZERO;
    for (BasicBlock block : function.blocks()) {
      int id = block.id();
      bottlenecks[id] = kind == CostKind.THROUGHPUT ? busiest(terms.get(id)) : Unit.ISSUE;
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

  /** The sum of each block's cost times its count, which may be predicted or executed. */
  public Cost weighted(ToDoubleFunction<BasicBlock> counts) {
    Cost sum = Cost.ZERO;
    for (BasicBlock block : function.blocks()) {
      double count = counts.applyAsDouble(block);
      sum = count == 0 ? sum : sum.plus(of(block).times(count));
    }
    return sum;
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
