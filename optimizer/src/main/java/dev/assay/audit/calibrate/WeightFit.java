package dev.assay.audit.calibrate;

import dev.assay.cost.Term;
import dev.assay.target.ContextRule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Finds the weights of the context rules that best explain measurements. A measurement is the
 * largest of several sums, each linear in the weights: one for size, one per unit for throughput.
 */
final class WeightFit {
  private static final int STEPS = 600;
  private static final double FIRST_STEP_SIZE = 0.03;
  private static final double MOMENTUM = 0.9;
  private static final double VARIANCE_MEMORY = 0.99;

  /** Errors below this share are squared, which steadies the descent. */
  private static final double SMOOTHING = 0.03;

  /** The amount of each rule in one sum. */
  private static final class Sum {
    final int[] rules;
    final double[] amounts;

    Sum(Map<Integer, Double> amounts) {
      this.rules = amounts.keySet().stream().mapToInt(Integer::intValue).toArray();
      this.amounts = amounts.values().stream().mapToDouble(Double::doubleValue).toArray();
    }

    double at(double[] weights) {
      double total = 0;
      for (int i = 0; i < rules.length; i++) {
        total += amounts[i] * weights[rules[i]];
      }
      return total;
    }
  }

  private record Measurement(List<Sum> sums, double actual, double importance) {}

  private final List<ContextRule> rules = List.of(ContextRule.values());
  private final List<Measurement> measurements = new ArrayList<>();

  /** Adds a measurement. Its relative error counts {@code importance} times. */
  void add(
      List<Term> terms, List<ToDoubleFunction<Term>> readings, double actual, double importance) {
    List<Sum> sums = new ArrayList<>();
    for (ToDoubleFunction<Term> reading : readings) {
      Map<Integer, Double> amounts = new TreeMap<>();
      for (Term term : terms) {
        double amount = reading.applyAsDouble(term);
        if (amount > 0) {
          amounts.merge(rules.indexOf(term.weight().rule()), amount, Double::sum);
        }
      }
      if (!amounts.isEmpty()) {
        sums.add(new Sum(amounts));
      }
    }
    if (!sums.isEmpty()) {
      measurements.add(new Measurement(sums, actual, importance));
    }
  }

  /**
   * Descends by Adam's rule from {@code prior}, and never below zero.
   *
   * @param stiffness how hard each weight is pulled back to its prior, so that a rule that the
   *     measurements seldom show keeps about the weight that it had
   */
  Map<ContextRule, Double> solve(ToDoubleFunction<ContextRule> prior, double stiffness) {
    double[] start = rules.stream().mapToDouble(prior).toArray();
    double[] weights = start.clone();
    double[] mean = new double[weights.length];
    double[] variance = new double[weights.length];
    for (int step = 1; step <= STEPS; step++) {
      double[] gradient = gradient(weights);
      double size = FIRST_STEP_SIZE * (1 - (double) step / STEPS);
      for (int i = 0; i < weights.length; i++) {
        double slope = gradient[i] + stiffness * (weights[i] - start[i]);
        mean[i] = MOMENTUM * mean[i] + (1 - MOMENTUM) * slope;
        variance[i] = VARIANCE_MEMORY * variance[i] + (1 - VARIANCE_MEMORY) * slope * slope;
        double spread = Math.sqrt(variance[i] / (1 - Math.pow(VARIANCE_MEMORY, step)));
        weights[i] = spread == 0 ? weights[i] : Math.max(0, weights[i] - size * mean[i] / spread);
      }
    }
    Map<ContextRule, Double> solved = new EnumMap<>(ContextRule.class);
    for (int i = 0; i < weights.length; i++) {
      solved.put(rules.get(i), weights[i]);
    }
    return solved;
  }

  private double[] gradient(double[] weights) {
    double[] gradient = new double[weights.length];
    for (Measurement measurement : measurements) {
      Sum largest = measurement.sums().getFirst();
      double estimate = -1;
      for (Sum sum : measurement.sums()) {
        double value = sum.at(weights);
        largest = value > estimate ? sum : largest;
        estimate = Math.max(estimate, value);
      }
      double error = estimate / measurement.actual() - 1;
      double slope =
          Math.clamp(error / SMOOTHING, -1, 1) * measurement.importance() / measurement.actual();
      for (int i = 0; i < largest.rules.length; i++) {
        gradient[largest.rules[i]] += slope * largest.amounts[i];
      }
    }
    return gradient;
  }
}
