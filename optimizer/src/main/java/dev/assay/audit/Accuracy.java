package dev.assay.audit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How well estimates match measurements, once they are multiplied by the one factor that suits them
 * best. The factor removes any difference of unit.
 *
 * @param meanError the mean of {@code |estimate - actual| / actual}
 * @param weightedError the sum of {@code |estimate - actual|} over that of {@code actual}, at the
 *     factor that is best for it, so that large samples count for more
 * @param rankCorrelation Spearman's; NaN if either side is constant
 */
public record Accuracy(
    int samples, double scale, double meanError, double weightedError, double rankCorrelation) {
  /** Every actual value must be positive. With no samples the figures are NaN. */
  public static Accuracy of(double[] estimates, double[] actuals) {
    int count = estimates.length;
    double[] ratios = new double[count];
    double[] relative = new double[count];
    for (int i = 0; i < count; i++) {
      ratios[i] = estimates[i] == 0 ? 1 : actuals[i] / estimates[i];
      relative[i] = estimates[i] / actuals[i];
    }
    double scale = weightedMedian(ratios, relative);
    double weightedScale = weightedMedian(ratios, estimates);
    double mean = 0;
    double missed = 0;
    for (int i = 0; i < count; i++) {
      mean += Math.abs(scale * estimates[i] - actuals[i]) / actuals[i];
      missed += Math.abs(weightedScale * estimates[i] - actuals[i]);
    }
    return new Accuracy(
        count,
        scale,
        mean / count,
        missed / Arrays.stream(actuals).sum(),
        correlation(ranks(estimates), ranks(actuals)));
  }

  /** The x that makes the sum of {@code weights[i] * |x - values[i]|} least. */
  static double weightedMedian(double[] values, double[] weights) {
    double remaining = Arrays.stream(weights).sum() / 2;
    for (int index : order(values)) {
      remaining -= weights[index];
      if (remaining <= 0) {
        return values[index];
      }
    }
    return Double.NaN;
  }

  private static List<Integer> order(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> values[i]))
        .toList();
  }

  /** Equal values share the mean of their ranks. */
  private static double[] ranks(double[] values) {
    List<Integer> order = order(values);
    double[] ranks = new double[values.length];
    int start = 0;
    for (int end = 1; end <= values.length; end++) {
      if (end == values.length || values[order.get(end)] != values[order.get(start)]) {
        for (int index : order.subList(start, end)) {
          ranks[index] = (start + end - 1) / 2.0;
        }
        start = end;
      }
    }
    return ranks;
  }

  private static double correlation(double[] first, double[] second) {
    double mean = (first.length - 1) / 2.0;
    double together = 0;
    double firstSpread = 0;
    double secondSpread = 0;
    for (int i = 0; i < first.length; i++) {
      together += (first[i] - mean) * (second[i] - mean);
      firstSpread += (first[i] - mean) * (first[i] - mean);
      secondSpread += (second[i] - mean) * (second[i] - mean);
    }
    return together / Math.sqrt(firstSpread * secondSpread);
  }
}
