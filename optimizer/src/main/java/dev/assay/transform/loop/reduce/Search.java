package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.Scev;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cheap set of counters. Given a set, each use takes the formula that adds least to what is
 * paid already. The set is improved by adding, dropping or exchanging one counter at a time, from
 * several starts.
 */
final class Search {
  /** Far above any real cost, so that a set that serves more uses is always better. */
  private static final double UNSERVED = 1e6;

  private static final double EPSILON = 1e-6;

  private record Option(Formula formula, List<Charge> charges, boolean absorbsIncrement) {}

  /** A formula for each use, in order, and all that they need. */
  record Solution(List<Formula> formulae, List<Charge> charges, double cost) {}

  private final Pressure pressure;
  private final int counterCount;
  private final int chargeCount;
  private final List<List<Charge>> counterCharges;
  private final List<Charge> increments;

  /** By use, then by counter. */
  private final List<List<List<Option>>> options = new ArrayList<>();

  /** For each counter, the uses that it has a formula for. */
  private final List<BitSet> served;

  private final Map<BitSet, Double> costs = new HashMap<>();
  private final int maxSets;

  /** No more than about {@code maxSets} sets of counters are priced. */
  Search(IvUses uses, Formulae formulae, Charges charges, Pressure pressure, int maxSets) {
    this.pressure = pressure;
    this.maxSets = maxSets;
    List<Scev.AddRec> counters =
        formulae.counters().stream()
            .filter(counter -> isValid(charges.ofCounter(counter)))
            .toList();
    counterCount = counters.size();
    counterCharges = counters.stream().map(charges::ofCounter).toList();
    increments = counters.stream().map(charges::increment).toList();
    for (IvUse use : uses.uses()) {
      options.add(
          counters.stream()
              .map(
                  counter ->
                      formulae.of(use, counter).stream()
                          .map(
                              formula ->
                                  new Option(
                                      formula,
                                      charges.of(use, formula),
                                      charges.absorbsIncrement(use, formula)))
                          .filter(option -> isValid(option.charges()))
                          .toList())
              .toList());
    }
    chargeCount = charges.count();
    served =
        IntStream.range(0, counterCount)
            .mapToObj(
                counter ->
                    IntStream.range(0, options.size())
                        .filter(use -> !options.get(use).get(counter).isEmpty())
                        .collect(BitSet::new, BitSet::set, BitSet::or))
            .toList();
  }

  private static boolean isValid(List<Charge> charges) {
    return charges.stream().allMatch(charge -> Double.isFinite(charge.value()));
  }

  /** The best solution found, or null if some use has no formula. */
  @Nullable Solution best() {
    BitSet best = improve(ownCounters());
    for (BitSet start : List.of(cheapestForOthers(), new BitSet())) {
      best = cheaper(improve(start), best);
    }
    Solution solution = assign(best);
    return solution.formulae().size() == options.size() ? solution : null;
  }

  /**
   * Full strength reduction: for each use the counter that serves it best, with no regard for their
   * number.
   */
  private BitSet ownCounters() {
    return cheapestFor(option -> true);
  }

  /** The same without pointers, which leads to solutions of a base plus a scaled index. */
  private BitSet cheapestForOthers() {
    return cheapestFor(option -> !option.formula().counter().isPointer());
  }

  private BitSet cheapestFor(Predicate<Option> allowed) {
    BitSet set = new BitSet();
    boolean[] nothingPaid = new boolean[chargeCount];
    for (List<List<Option>> byCounter : options) {
      IntStream.range(0, counterCount)
          .boxed()
          .flatMap(
              counter ->
                  byCounter.get(counter).stream()
                      .filter(allowed)
                      .map(option -> Map.entry(counter, marginal(option, nothingPaid, 0))))
          .min(Map.Entry.comparingByValue())
          .ifPresent(entry -> set.set(entry.getKey()));
    }
    return set;
  }

  private BitSet improve(BitSet start) {
    BitSet current = start;
    while (true) {
      // Dropping comes first, since a small set is quicker to price and has fewer neighbours.
      BitSet best = current;
      for (int dropped : current.stream().toArray()) {
        best = cheaper(flipped(current, dropped), best);
      }
      if (best.equals(current)) {
        best = bestNeighbour(current, current);
      }
      if (best.equals(current)) {
        for (int dropped : current.stream().toArray()) {
          best = bestNeighbour(flipped(current, dropped), best);
        }
      }
      if (best.equals(current)) {
        return current;
      }
      current = best;
    }
  }

  /** The best of {@code toBeat} and the sets with one counter more than {@code centre}. */
  private BitSet bestNeighbour(BitSet centre, BitSet toBeat) {
    BitSet unserved = new BitSet();
    unserved.set(0, options.size());
    centre.stream().forEach(member -> unserved.andNot(served.get(member)));
    BitSet best = toBeat;
    for (int counter = 0; counter < counterCount && costs.size() < maxSets; counter++) {
      if (!centre.get(counter)
          && (unserved.isEmpty() || unserved.intersects(served.get(counter)))) {
        best = cheaper(flipped(centre, counter), best);
      }
    }
    return best;
  }

  private static BitSet flipped(BitSet set, int counter) {
    BitSet copy = (BitSet) set.clone();
    copy.flip(counter);
    return copy;
  }

  private BitSet cheaper(BitSet challenger, BitSet holder) {
    return cost(challenger) < cost(holder) - EPSILON ? challenger : holder;
  }

  private double cost(BitSet set) {
    return costs.computeIfAbsent(set, _ -> assign(set).cost());
  }

  private Solution assign(BitSet set) {
    int[] counters = set.stream().toArray();
    boolean[] paid = new boolean[chargeCount];
    List<Charge> bill = new ArrayList<>();
    int registers = 0;
    for (int counter : counters) {
      registers += pay(counterCharges.get(counter), paid, bill);
    }
    List<Formula> chosen = new ArrayList<>();
    BitSet absorbed = new BitSet();
    for (List<List<Option>> byCounter : options) {
      Option best = null;
      int owner = 0;
      double least = UNSERVED;
      for (int counter : counters) {
        List<Option> ways = byCounter.get(counter);
        for (int i = 0; i < ways.size(); i++) {
          Option option = ways.get(i);
          double cost =
              marginal(option, paid, registers)
                  - (option.absorbsIncrement() && !absorbed.get(counter)
                      ? increments.get(counter).value()
                      : 0);
          if (cost < least - EPSILON) {
            best = option;
            owner = counter;
            least = cost;
          }
        }
      }
      if (best != null) {
        chosen.add(best.formula());
        registers += pay(best.charges(), paid, bill);
        absorbed.set(owner, absorbed.get(owner) || best.absorbsIncrement());
      }
    }
    Arrays.stream(counters)
        .filter(counter -> !absorbed.get(counter))
        .forEach(counter -> bill.add(increments.get(counter)));
    double cost = pressure.cost(registers) + UNSERVED * (options.size() - chosen.size());
    for (Charge charge : bill) {
      cost += charge.value();
    }
    return new Solution(chosen, bill, cost);
  }

  private double marginal(Option option, boolean[] paid, int registers) {
    double cost = 0;
    int more = 0;
    for (int i = 0; i < option.charges().size(); i++) {
      Charge charge = option.charges().get(i);
      if (!paid[charge.id()]) {
        cost += charge.value();
        more += charge.holdsRegister() ? 1 : 0;
      }
    }
    return more == 0 ? cost : cost + pressure.cost(registers + more) - pressure.cost(registers);
  }

  /** Adds what is not yet paid to the bill, and returns how many registers that takes. */
  private static int pay(List<Charge> charges, boolean[] paid, List<Charge> bill) {
    int registers = 0;
    for (Charge charge : charges) {
      if (!paid[charge.id()]) {
        paid[charge.id()] = true;
        bill.add(charge);
        registers += charge.holdsRegister() ? 1 : 0;
      }
    }
    return registers;
  }
}
