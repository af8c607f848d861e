package dev.assay.transform.loop.reduce;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.analysis.scev.Scev;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cheap set of counters. Given a set, each use takes the formula that adds least to what is
 * paid already. The set is improved by adding, dropping or exchanging one counter at a time, from
 * several starts. Sets are compared on the {@linkplain IvUses#representatives representative} uses.
 *
 * <p>A set is a mask, with a bit for each candidate.
 */
final class Search {
  /** Far above any real cost, so that a set that serves more uses is always better. */
  private static final double UNSERVED = 1e6;

  private static final double EPSILON = 1e-6;

  private static final Option[] NO_OPTIONS = {};

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read in the innermost loop.
  private record Option(IvUse use, Formula formula, Charge[] charges, boolean absorbsIncrement) {}

  private record Candidate(Scev.AddRec counter, List<Charge> charges, Charge increment) {}

  /**
   * A formula for each use, in order, all that they need, and where the accesses are that step
   * their counters.
   */
  record Solution(
      List<Formula> formulae, List<Charge> charges, Map<Scev.AddRec, BasicBlock> steppedIn) {}

  private final IvUses uses;
  private final Formulae formulae;
  private final Charges charges;
  private final Pressure pressure;
  private final int maxSets;
  private final List<Candidate> candidates = new ArrayList<>();

  /** By representative use, then by candidate. */
  private final IdentityHashMap<IvUse, Option[][]> options = new IdentityHashMap<>();

  private final List<Option[][]> compared = new ArrayList<>();

  /** For each compared use, the candidates that have a formula for it. */
  private final long[] servers;

  private final LongObjectHashMap<Double> costs = new LongObjectHashMap<>();
  private final Assignment trial;

  /** No more than about {@code maxSets} sets of counters are priced. */
  Search(IvUses uses, Formulae formulae, Charges charges, Pressure pressure, int maxSets) {
    this.uses = uses;
    this.formulae = formulae;
    this.charges = charges;
    this.pressure = pressure;
    this.maxSets = maxSets;
    List<IvUse> representatives = uses.representatives();
    for (Scev.AddRec counter : formulae.counters(representatives)) {
      List<Charge> own = charges.ofCounter(counter);
      if (isValid(own)) {
        candidates.add(new Candidate(counter, own, charges.increment(counter)));
      }
    }
    servers = new long[representatives.size()];
    for (IvUse use : representatives) {
      Option[][] byCounter = optionsOf(use, -1L);
      for (int counter = 0; counter < byCounter.length; counter++) {
        servers[compared.size()] |= byCounter[counter].length > 0 ? 1L << counter : 0;
      }
      options.put(use, byCounter);
      compared.add(byCounter);
    }
    trial = new Assignment();
  }

  private Option[][] optionsOf(IvUse use, long set) {
    Option[][] byCounter = new Option[candidates.size()][];
    List<Option> ways = new ArrayList<>();
    for (int counter = 0; counter < byCounter.length; counter++) {
      ways.clear();
      if (has(set, counter)) {
        for (Formula formula : formulae.of(use, candidates.get(counter).counter())) {
          List<Charge> needs = charges.of(use, formula);
          if (isValid(needs)) {
            ways.add(
                new Option(
                    use,
                    formula,
                    needs.toArray(new Charge[needs.size()]),
                    charges.absorbsIncrement(use, formula)));
          }
        }
      }
      byCounter[counter] = ways.isEmpty() ? NO_OPTIONS : ways.toArray(new Option[ways.size()]);
    }
    return byCounter;
  }

  private static boolean isValid(List<Charge> charges) {
    for (Charge charge : charges) {
      if (!Double.isFinite(charge.value())) {
        return false;
      }
    }
    return true;
  }

  private static boolean has(long set, int counter) {
    return ((set >>> counter) & 1) != 0;
  }

  /** The best solution found, or null if some use has no formula. */
  @Nullable Solution best() {
    // The starts lead to full strength reduction, to a base plus a scaled index, and to few
    // counters.
    long best = improve(cheapestForEach(true));
    best = cheaper(improve(cheapestForEach(false)), best);
    best = cheaper(improve(0), best);
    List<Option[][]> all = new ArrayList<>();
    for (IvUse use : uses.uses()) {
      Option[][] known = options.get(use);
      all.add(known != null ? known : optionsOf(use, best));
    }
    Assignment assignment = new Assignment();
    assignment.choose(best, all);
    Map<Scev.AddRec, BasicBlock> steppedIn = new LinkedHashMap<>();
    for (Option option : assignment.chosen) {
      if (option.absorbsIncrement()) {
        steppedIn.put(option.formula().counter(), option.use().place().block());
      }
    }
    return assignment.chosen.size() == all.size()
        ? new Solution(Lists.map(assignment.chosen, Option::formula), assignment.bill, steppedIn)
        : null;
  }

  /** For each use the counter that serves it best, with no regard for their number. */
  private long cheapestForEach(boolean pointers) {
    Assignment nothingPaid = new Assignment();
    long set = 0;
    for (Option[][] byCounter : compared) {
      long best = 0;
      double least = Double.POSITIVE_INFINITY;
      for (int counter = 0; counter < byCounter.length; counter++) {
        for (Option option : byCounter[counter]) {
          double cost = nothingPaid.marginal(option);
          if (cost < least && (pointers || !option.formula().counter().isPointer())) {
            best = 1L << counter;
            least = cost;
          }
        }
      }
      set |= best;
    }
    return set;
  }

  private long improve(long start) {
    long current = start;
    while (true) {
      // Dropping comes first, since a small set is quicker to price and has fewer neighbours.
      long best = current;
      for (long rest = current; rest != 0; rest &= rest - 1) {
        best = cheaper(current ^ Long.lowestOneBit(rest), best);
      }
      if (best == current) {
        best = bestNeighbour(current, current);
      }
      if (best == current) {
        for (long rest = current; rest != 0; rest &= rest - 1) {
          best = bestNeighbour(current ^ Long.lowestOneBit(rest), best);
        }
      }
      if (best == current) {
        return current;
      }
      current = best;
    }
  }

  /** The best of {@code toBeat} and the sets with one counter more than {@code centre}. */
  private long bestNeighbour(long centre, long toBeat) {
    long needed = 0;
    for (long serving : servers) {
      needed |= (serving & centre) == 0 ? serving : 0;
    }
    long best = toBeat;
    for (int counter = 0; counter < candidates.size() && costs.size() < maxSets; counter++) {
      if (!has(centre, counter) && (needed == 0 || has(needed, counter))) {
        best = cheaper(centre | (1L << counter), best);
      }
    }
    return best;
  }

  private long cheaper(long challenger, long holder) {
    return cost(challenger) < cost(holder) - EPSILON ? challenger : holder;
  }

  private double cost(long set) {
    Double cost = costs.get(set);
    if (cost == null) {
      cost = trial.choose(set, compared);
      costs.put(set, cost);
    }
    return cost;
  }

  /** The formulae that some uses take from a set of counters, and the bill for them. */
  private final class Assignment {
    final List<Option> chosen = new ArrayList<>();
    final List<Charge> bill = new ArrayList<>();
    private double cost;
    private final boolean[] paid = new boolean[charges.count()];
    private int registers;

    /** The counters that an access steps. */
    private long absorbed;

    /** Starts afresh, and returns the cost. */
    double choose(long set, List<Option[][]> served) {
      Arrays.fill(paid, false);
      chosen.clear();
      bill.clear();
      cost = 0;
      registers = 0;
      absorbed = 0;
      for (long rest = set; rest != 0; rest &= rest - 1) {
        for (Charge charge : candidates.get(Long.numberOfTrailingZeros(rest)).charges()) {
          pay(charge);
        }
      }
      for (Option[][] byCounter : served) {
        serve(set, byCounter);
      }
      for (long rest = set & ~absorbed; rest != 0; rest &= rest - 1) {
        pay(candidates.get(Long.numberOfTrailingZeros(rest)).increment());
      }
      return cost + (pressure.cost(registers) + UNSERVED * (served.size() - chosen.size()));
    }

    private void serve(long set, Option[][] byCounter) {
      Option best = null;
      int owner = 0;
      double least = UNSERVED;
      for (long rest = set; rest != 0; rest &= rest - 1) {
        int counter = Long.numberOfTrailingZeros(rest);
        for (Option option : byCounter[counter]) {
          boolean absorbs = option.absorbsIncrement() && !has(absorbed, counter);
          double more =
              marginal(option) - (absorbs ? candidates.get(counter).increment().value() : 0);
          if (more < least - EPSILON) {
            best = option;
            owner = counter;
            least = more;
          }
        }
      }
      if (best != null) {
        chosen.add(best);
        for (Charge charge : best.charges()) {
          pay(charge);
        }
        absorbed |= best.absorbsIncrement() ? 1L << owner : 0;
      }
    }

    double marginal(Option option) {
      double more = 0;
      int held = 0;
      for (Charge charge : option.charges()) {
        if (!paid[charge.id()]) {
          more += charge.value();
          held += charge.holdsRegister() ? 1 : 0;
        }
      }
      return held == 0 ? more : more + pressure.cost(registers + held) - pressure.cost(registers);
    }

    private void pay(Charge charge) {
      if (!paid[charge.id()]) {
        paid[charge.id()] = true;
        bill.add(charge);
        cost += charge.value();
        registers += charge.holdsRegister() ? 1 : 0;
      }
    }
  }
}
