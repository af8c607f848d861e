package dev.assay.analysis.count;

import dev.assay.analysis.scev.Scev;
import dev.assay.arith.WideInt;
import dev.assay.ir.Phi;
import dev.assay.ir.flow.Loop;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a loop during a prediction. It makes the frames of the iterations, and sums over them.
 */
final class Entry {
  private static final int SAMPLES = 16;

  /** Phis without a closed form are stepped, which is worth it only so far. */
  private static final long MAX_STEPS = 1 << 16;

  private final Evaluation evaluation;
  private final Frame outer;
  private final Loop loop;
  private final Map<Formula.Series, Amount> sums = new HashMap<>();
  private @Nullable Frame last;
  private boolean measuring;

  /** The values that the stepped phis have in iteration {@link #stepped}. */
  private Map<Phi, WideInt> state = Map.of();

  private long stepped = -1;

  Entry(Evaluation evaluation, Frame outer, Loop loop) {
    this.evaluation = evaluation;
    this.outer = outer;
    this.loop = loop;
  }

  Loop loop() {
    return loop;
  }

  Frame outer() {
    return outer;
  }

  private Frame frame(long iteration) {
    return new Frame(evaluation, this, iteration);
  }

  private Amount evaluateIn(long iteration, Formula formula) {
    Frame frame = frame(iteration);
    evaluation.model.prepare(frame);
    return frame.evaluate(formula);
  }

  Frame lastFrame() {
    if (measuring) {
      return frame(0);
    }
    if (last == null) {
      measuring = true;
      Amount length = outer.evaluate(evaluation.model.run(loop).last());
      if (!length.exact() && length.isFeasible()) {
        evaluation.guessedValue();
      }
      last = frame(Math.round(length.value()));
      measuring = false;
      evaluation.model.prepare(last);
    }
    return last;
  }

  Amount stop(Formula.Stop stop) {
    Amount bound = stop.bound == null ? null : outer.evaluate(stop.bound);
    boolean exact = bound == null || bound.exact();
    for (long k = 0; bound == null || k < bound.value(); k++) {
      Amount again = evaluateIn(k, stop.again);
      exact &= again.exact();
      if (again.value() < 0.5) {
        return new Amount((double) k, exact);
      }
      if (!stop.again.variesIn(loop) && bound != null) {
        break;
      }
      if (k >= (exact ? MAX_STEPS : LengthGuess.TYPICAL) || !evaluation.spend(1)) {
        return Amount.guess(bound == null ? (double) k : bound.value());
      }
    }
    return new Amount(bound.value(), exact);
  }

  Amount sum(Formula.Series series) {
    Amount end = outer.evaluate(series.last);
    if (series.span == Formula.Series.Span.LAST) {
      Amount amount = lastFrame().evaluate(series.body);
      return new Amount(amount.value(), amount.exact() && end.exact());
    }
    if (!sums.containsKey(series)) {
      List<Formula.Series> open = evaluation.model.summation.openSums(loop);
      sweep(open.contains(series) ? open : List.of(series), end);
    }
    return Objects.requireNonNull(sums.get(series));
  }

  private void sweep(List<Formula.Series> all, Amount end) {
    long count = Math.round(end.value());
    long visits =
        count <= SAMPLES / 4 || evaluation.spend(count)
            ? count
            : evaluation.spend(SAMPLES) ? Math.min(count, SAMPLES) : 1;
    Amount weight =
        new Amount(visits == 0 ? 0 : end.value() / visits, end.exact() && visits == count);
    Amount[] totals = new Amount[all.size()];
    Arrays.fill(totals, new Amount(0, weight.exact()));
    for (long visit = 0; visit < visits; visit++) {
      // Samples are spread unevenly, so that they do not all fall on one phase of a periodic test.
      Frame frame =
          frame(
              visits == count
                  ? visit
                  : (long) ((visit + (0.5 + visit * 0.618) % 1) * count / visits));
      evaluation.model.prepare(frame);
      for (int i = 0; i < totals.length; i++) {
        totals[i] = totals[i].plus(frame.evaluate(all.get(i).body).times(weight));
      }
    }
    for (int i = 0; i < totals.length; i++) {
      Formula.Series series = all.get(i);
      sums.put(
          series,
          series.span == Formula.Series.Span.ALL
              ? totals[i].plus(lastFrame().evaluate(series.body))
              : totals[i]);
    }
  }

  /** The value that a header phi without a closed form has in an iteration; null if unknown. */
  @Nullable WideInt stepTo(Phi phi, long iteration) {
    if (stepped < 0 || iteration < stepped) {
      state = incoming(outer, loop.header().phis(), false);
      stepped = 0;
    }
    while (stepped < iteration && state.containsKey(phi)) {
      if (iteration - stepped > MAX_STEPS || !evaluation.spend(1)) {
        return null;
      }
      state = incoming(frame(stepped), loop.header().phis(), true);
      stepped++;
    }
    return state.get(phi);
  }

  private Map<Phi, WideInt> incoming(Frame frame, List<Phi> phis, boolean alongBackEdge) {
    Map<Phi, WideInt> next = new HashMap<>();
    for (Phi phi : phis) {
      if (!(evaluation.model.evolution.of(phi) instanceof Scev.AddRec)) {
        WideInt value =
            frame.values().incoming(phi, block -> loop.contains(block) == alongBackEdge);
        if (value != null) {
          next.put(phi, value);
        }
      }
    }
    return next;
  }
}
