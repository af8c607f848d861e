package dev.assay.audit.calibrate;

import dev.assay.audit.llvm.LlvmTools;
import dev.assay.audit.llvm.MachineFunction;
import dev.assay.audit.llvm.Timing;
import dev.assay.source.InputException;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Operation;
import dev.assay.target.Price;
import dev.assay.target.PriceKey;
import dev.assay.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The prices that the probes show.
 *
 * @param basicCycles the reciprocal throughput of one basic operation
 */
public record MeasuredPrices(List<Price> prices, double basicCycles) {
  /** Throughput is printed to a tenth of a cycle, so it is taken over several copies. */
  private static final int COPIES = 12;

  /** Measures the wanted prices, and those that they are reckoned from. */
  public static MeasuredPrices measure(
      LlvmTools tools, Target base, LlvmTarget llvm, Predicate<PriceKey> wanted) {
    Probes writer = new Probes(base);
    List<Probe> all = writer.all();
    Set<PriceKey> needed = new HashSet<>(List.of(writer.basic()));
    for (Probe probe : all.reversed()) {
      if ((wanted.test(probe.key()) || needed.contains(probe.key())) && probe.baseline() != null) {
        needed.add(probe.baseline());
      }
    }
    List<Probe> probes =
        all.stream()
            .filter(probe -> wanted.test(probe.key()) || needed.contains(probe.key()))
            .toList();
    StringBuilder module = new StringBuilder(Probes.DECLARATIONS);
    for (int i = 0; i < probes.size(); i++) {
      module.append(probes.get(i).definition("@p" + i));
    }
    Map<String, MachineFunction> compiled =
        MachineFunction.compile(tools, llvm, module.toString(), true);
    List<List<String>> code = new ArrayList<>();
    for (int i = 0; i < probes.size(); i++) {
      code.add(probes.get(i).instructionsIn(Objects.requireNonNull(compiled.get("@p" + i))));
    }
    List<Timing> once = Timing.measure(tools, llvm, code);
    List<Timing> repeated =
        Timing.measure(
            tools,
            llvm,
            code.stream()
                .map(
                    some ->
                        Collections.nCopies(COPIES, some).stream().flatMap(List::stream).toList())
                .toList());

    int basic = probes.stream().map(Probe::key).toList().indexOf(writer.basic());
    double unit = repeated.get(basic).throughput();
    if (unit == 0) {
      throw new InputException("llvm-mca has no scheduling model for " + llvm.cpu());
    }
    double pipeline = once.get(basic).cycles() - 1;
    Map<PriceKey, Price> prices = new LinkedHashMap<>();
    for (int i = 0; i < probes.size(); i++) {
      PriceKey key = probes.get(i).key();
      int size = code.get(i).size();
      boolean calls = code.get(i).stream().anyMatch(Probe::isCall);
      // The tool gives every call an arbitrary latency.
      double latency = calls || size == 0 ? size : latency(once.get(i), repeated.get(i), pipeline);
      Price.Form form =
          calls && key.operation() != Operation.CALL ? Price.Form.CALL : Price.Form.INLINE;
      // Some models leave out a few instructions, which is not to say that they are free.
      boolean unmodelled = repeated.get(i).throughput() == 0;
      double throughput = unmodelled ? size : repeated.get(i).throughput() / unit;
      Price price =
          new Price(
              key,
              size,
              latency,
              throughput,
              unmodelled ? size : repeated.get(i).issueCycles() / unit,
              form,
              null);
      PriceKey baseline = probes.get(i).baseline();
      prices.put(
          key,
          baseline == null ? price : less(price, Objects.requireNonNull(prices.get(baseline))));
    }
    return new MeasuredPrices(List.copyOf(prices.values()), unit / COPIES);
  }

  /** One copy understates it on a core that forwards results late; a chain of copies does not. */
  private static double latency(Timing once, Timing repeated, double pipeline) {
    double chained = Math.floor((repeated.cycles() - once.cycles()) / (COPIES - 1));
    return Math.max(1, Math.max(once.cycles() - pipeline, chained));
  }

  private static Price less(Price whole, Price part) {
    double size = Math.max(0, whole.size() - part.size());
    double issue = size == 0 ? 0 : Math.max(0, whole.issue() - part.issue());
    double throughput = size == 0 ? 0 : Math.max(issue, whole.throughput() - part.throughput());
    return new Price(
        whole.key(),
        size,
        size == 0 ? 0 : Math.max(1, whole.latency() - part.latency()),
        throughput,
        issue,
        Price.Form.INLINE,
        null);
  }
}
