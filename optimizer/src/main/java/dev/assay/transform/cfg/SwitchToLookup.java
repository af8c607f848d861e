package dev.assay.transform.cfg;

import dev.assay.analysis.simplify.ValueRange;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.cost.Cost;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Switch;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Edges;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a switch that picks constants into a range check and a {@link Table} for each phi.
 *
 * <pre>
 * switch (x) { 3: r = 70; 4: r = 15; 6: r = 99; default: r = 0 }
 *     =>   i = x - 3; r = i &lt; 4 ? {70, 15, 0, 99}[i] : 0
 * </pre>
 *
 * <p>If the default does more than pick constants, a bit mask tells the gaps from the cases.
 */
final class SwitchToLookup {
  private static final int MIN_CASES = 3;
  private static final double MIN_DENSITY = 0.4;

  /**
   * @param mask which indices are cases, if the gaps have to go to the default
   */
  private record Plan(
      SwitchResults results, ValueRange range, List<Table> tables, @Nullable Table mask) {
    boolean checksRange() {
      return !results.cases().isExhaustive() && !range.span().isAllOnes();
    }
  }

  private final Site site;

  SwitchToLookup(Site site) {
    this.site = site;
  }

  boolean convert(BasicBlock head) {
    Prices prices = site.pricesFor(Feature.SWITCH_TO_LOOKUP);
    if (prices == null
        || !(head.terminator() instanceof Switch choice)
        || choice.caseCount() < MIN_CASES) {
      return false;
    }
    SwitchResults results = SwitchResults.of(choice, site.layout());
    Plan plan = results == null ? null : plan(results, prices.model().registerBits());
    if (plan == null) {
      return false;
    }
    Decision decision =
        Decision.byGain(
            "look the switch's results up in a table",
            choice,
            price(plan, prices),
            saved(plan, prices),
            Cost.ZERO);
    if (!site.decide(choice, decision)) {
      return false;
    }
    emit(plan, choice);
    return true;
  }

  private @Nullable Plan plan(SwitchResults results, int registerBits) {
    Cases cases = results.cases();
    ValueRange range = Ranges.around(cases.values());
    int count = cases.entries().size();
    long limit = Math.max(registerBits, (long) (count / MIN_DENSITY));
    // A table from zero needs no subtraction, which is worth a few more entries.
    if (range.first().ule(range.last())
        && range.last().limited(limit) < count / MIN_DENSITY
        && fillsGaps(results)) {
      Plan fromZero =
          plan(
              results,
              new ValueRange(WideInt.zero(range.last().width()), range.last()),
              registerBits);
      Plan tight = plan(results, range, registerBits);
      return fromZero != null && (tight == null || sameKinds(fromZero, tight)) ? fromZero : tight;
    }
    return range.span().limited(limit) < limit ? plan(results, range, registerBits) : null;
  }

  private static boolean sameKinds(Plan a, Plan b) {
    return IntStream.range(0, a.tables().size())
        .allMatch(i -> a.tables().get(i).getClass() == b.tables().get(i).getClass());
  }

  private static boolean fillsGaps(SwitchResults results) {
    List<Value> otherwise = results.otherwise();
    return results.cases().isExhaustive()
        || (otherwise != null
            && IntStream.range(0, otherwise.size())
                .allMatch(
                    i ->
                        otherwise.get(i) instanceof Constant
                            || otherwise.get(i).equals(results.rows().getFirst().get(i))));
  }

  private @Nullable Plan plan(SwitchResults results, ValueRange range, int registerBits) {
    int size = (int) range.span().low() + 1;
    List<Integer> indices =
        results.cases().values().stream()
            .map(value -> (int) value.sub(range.first()).low())
            .toList();
    boolean fills = fillsGaps(results);
    List<Table> tables = new ArrayList<>();
    for (int column = 0; column < results.rows().getFirst().size(); column++) {
      Value gap = fills && results.otherwise() != null ? results.otherwise().get(column) : null;
      List<@Nullable Value> entries =
          new ArrayList<@Nullable Value>(Collections.<@Nullable Value>nCopies(size, gap));
      for (int row = 0; row < indices.size(); row++) {
        entries.set(indices.get(row), results.rows().get(row).get(column));
      }
      Table table = Table.of(entries, site.function(), registerBits);
      if (table == null || (table instanceof Table.Stored && indices.size() < size * MIN_DENSITY)) {
        return null;
      }
      tables.add(table);
    }
    if (fills || indices.size() == size) {
      return new Plan(results, range, tables, null);
    }
    List<@Nullable Value> present =
        new ArrayList<@Nullable Value>(Collections.nCopies(size, Constants.FALSE));
    indices.forEach(index -> present.set(index, Constants.TRUE));
    return size > registerBits
        ? null
        : new Plan(results, range, tables, Table.of(present, site.function(), registerBits));
  }

  private static Estimate price(Plan plan, Prices prices) {
    IntType index = (IntType) plan.results().cases().subject().type();
    Estimate total =
        plan.range().first().isZero() ? Estimate.FREE : prices.arithmetic(Opcode.SUB, index);
    total =
        plan.checksRange()
            ? total.plus(prices.compare(index).plus(prices.branch()).labelled("range check"))
            : total;
    total =
        plan.mask() == null
            ? total
            : total.plus(plan.mask().price(prices, index)).plus(prices.branch());
    return total.plus(Estimate.sum(Lists.map(plan.tables(), table -> table.price(prices, index))));
  }

  /** The dispatch, and in an arm a move for each phi and a jump. */
  private static Estimate saved(Plan plan, Prices prices) {
    Cases cases = plan.results().cases();
    Estimate arm = prices.jump();
    for (int column = 0; column < plan.tables().size(); column++) {
      if (!(plan.tables().get(column) instanceof Table.Uniform)
          && plan.results().rows().getFirst().get(column) instanceof Constant constant) {
        arm = arm.plus(prices.model().constant(constant, prices.kind()));
      }
    }
    long arms = prices.onlySizeCounts() ? plan.results().rows().stream().distinct().count() : 1;
    return prices
        .dispatch(cases.subject().type(), cases.entries().size())
        .plus(arm.times((double) arms).labelled("arms"));
  }

  private void emit(Plan plan, Switch choice) {
    BasicBlock head = choice.block();
    Cases cases = plan.results().cases();
    Builder builder = Builder.before(choice);
    Value index =
        plan.range().first().isZero()
            ? cases.subject()
            : builder
                .named("switch.index")
                .sub(cases.subject(), Constants.integer(plan.range().first()));
    BasicBlock lookup = head.function().insertBlockAfter(head, "switch.lookup");
    Builder inLookup = Builder.atEnd(lookup).from(choice);
    List<Value> values = Lists.map(plan.tables(), table -> table.emit(inLookup, index));
    inLookup.jump(plan.results().join());
    plan.results().deliver(lookup, values);
    BasicBlock inRange =
        plan.mask() == null ? lookup : emitGapCheck(plan.mask(), index, choice, lookup);
    if (plan.checksRange()) {
      Value fits = builder.compare(IntPredicate.ULE, index, Constants.integer(plan.range().span()));
      Branch branch = new Branch(fits, inRange, cases.otherwise());
      if (cases.weighted()) {
        Odds.setShares(branch, List.of(1 - cases.otherwiseShare(), cases.otherwiseShare()));
      }
      Edges.replaceTerminator(head, branch);
    } else {
      Edges.jumpTo(head, inRange);
    }
    plan.results().eraseArms();
    site.revisit(plan.results().join());
  }

  private static BasicBlock emitGapCheck(
      Table mask, Value index, Switch choice, BasicBlock lookup) {
    BasicBlock check = lookup.function().insertBlockBefore(lookup, "switch.gaps");
    Builder builder = Builder.atEnd(check).from(choice);
    builder.branch(mask.emit(builder, index), lookup, choice.defaultTarget());
    Edges.addPhiEntries(choice.defaultTarget(), check, choice.block());
    return check;
  }
}
