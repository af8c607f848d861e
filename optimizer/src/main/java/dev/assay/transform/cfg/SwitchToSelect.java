package dev.assay.transform.cfg;

import dev.assay.analysis.simplify.ValueRange;
import dev.assay.arith.WideInt;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Switch;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Edges;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a switch that picks among a few values into compares and selects.
 *
 * <pre>
 * switch (x) { 10: r = a; 20: r = b; default: r = c }   =>   r = x == 10 ? a : x == 20 ? b : c
 * </pre>
 */
final class SwitchToSelect {
  private static final int MAX_CASES = 64;

  private final Site site;

  SwitchToSelect(Site site) {
    this.site = site;
  }

  /** The values for which the phis get one row. */
  private record Pick(List<ValueRange> ranges, List<Value> row) {}

  boolean convert(BasicBlock head) {
    Prices prices = site.pricesFor(Feature.SPECULATE_BLOCKS);
    if (prices == null
        || !(head.terminator() instanceof Switch choice)
        || choice.caseCount() > MAX_CASES) {
      return false;
    }
    SwitchResults results = SwitchResults.of(choice, site.layout());
    if (results == null || (results.otherwise() == null && !results.cases().isExhaustive())) {
      return false;
    }
    List<Value> otherwise =
        results.otherwise() != null ? results.otherwise() : results.rows().getLast();
    List<Pick> picks = picks(results, otherwise);
    Decision decision =
        Decision.byBudget(
            "turn the switch into selects",
            choice,
            price(picks, otherwise, results.join(), prices),
            prices.dispatch(choice.condition().type(), choice.caseCount()),
            site.budget(SimplifyCfg.TWO_ENTRY_THRESHOLD));
    if (results.cases().isPredictable() && !prices.onlySizeCounts()) {
      decision = decision.overruled(false, "the switch is well predicted");
    }
    if (!site.decide(choice, decision)) {
      return false;
    }
    List<Value> values = emit(choice, picks, otherwise);
    BasicBlock passage = head.function().insertBlockAfter(head, "");
    Builder.atEnd(passage).from(choice).jump(results.join());
    results.deliver(passage, values);
    Edges.jumpTo(head, passage);
    results.eraseArms();
    return true;
  }

  private static List<Pick> picks(SwitchResults results, List<Value> otherwise) {
    Map<List<Value>, List<WideInt>> byRow = new LinkedHashMap<>();
    List<WideInt> values = results.cases().values();
    for (int i = 0; i < values.size(); i++) {
      byRow.computeIfAbsent(results.rows().get(i), _ -> new ArrayList<>()).add(values.get(i));
    }
    byRow.remove(otherwise);
    List<Pick> picks = new ArrayList<>();
    byRow.forEach(
        (row, members) -> {
          ValueRange whole = Ranges.exactly(members);
          picks.add(
              new Pick(
                  whole != null
                      ? List.of(whole)
                      : Lists.map(members, value -> new ValueRange(value, value)),
                  row));
        });
    return picks.reversed();
  }

  private static Estimate price(
      List<Pick> picks, List<Value> otherwise, BasicBlock join, Prices prices) {
    Estimate total = Estimate.FREE;
    List<Phi> phis = join.phis();
    for (Pick pick : picks) {
      for (ValueRange range : pick.ranges()) {
        total = total.plus(Ranges.priceOfTest(range, prices));
      }
      total = total.plus(prices.arithmetic(Opcode.OR, Type.I1).times(pick.ranges().size() - 1));
      for (int i = 0; i < otherwise.size(); i++) {
        if (!pick.row().get(i).equals(otherwise.get(i))) {
          total =
              total.plus(
                  prices.select(pick.row().get(i), otherwise.get(i), Prices.label(phis.get(i))));
        }
      }
    }
    return total;
  }

  private static List<Value> emit(Switch choice, List<Pick> picks, List<Value> otherwise) {
    Builder builder = Builder.before(choice);
    List<Value> values = new ArrayList<>(otherwise);
    for (Pick pick : picks) {
      Value chosen =
          pick.ranges().stream()
              .map(range -> Ranges.test(builder, choice.condition(), range))
              .reduce(builder::or)
              .orElseThrow();
      for (int i = 0; i < values.size(); i++) {
        if (!pick.row().get(i).equals(otherwise.get(i))) {
          values.set(
              i, builder.named("switch.select").select(chosen, pick.row().get(i), values.get(i)));
        }
      }
    }
    return values;
  }
}
