package dev.assay.analysis.scev;

import dev.assay.ir.IntType;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replaces the recurrences of some loops by closed forms. */
final class ExitValues {
  private static final int MAX_SIZE = 400;

  private final ScalarEvolution evolution;
  private final Algebra algebra;
  private final Iterations iterations;
  private final Map<Scev, Scev> rewritten = new HashMap<>();

  /** The iteration to take of each loop; null to leave its recurrences as they are. */
  interface Iterations {
    @Nullable Scev of(Loop loop);
  }

  ExitValues(ScalarEvolution evolution, Iterations iterations) {
    this.evolution = evolution;
    this.iterations = iterations;
    algebra = evolution.algebra();
  }

  Scev rewrite(Scev scev) {
    Scev result = rewritten.get(scev);
    if (result == null) {
      Scev last = scev instanceof Scev.AddRec recurrence ? lastValue(recurrence) : null;
      result = last != null ? rewrite(last) : algebra.withOperands(scev, this::rewrite);
      rewritten.put(scev, result);
    }
    return result;
  }

  private @Nullable Scev lastValue(Scev.AddRec recurrence) {
    Scev count = iterations.of(recurrence.loop());
    if (count == null || rewritten.size() > MAX_SIZE) {
      return null;
    }
    IntType type = algebra.integerType(recurrence.type());
    List<Scev> terms = new ArrayList<>(List.of(recurrence.start()));
    for (int degree = 1; degree < recurrence.operands().size(); degree++) {
      terms.add(
          algebra.mul(
              recurrence.operands().get(degree), choose(count, degree, type, recurrence.loop())));
    }
    Scev value = algebra.add(terms);
    return value.size() <= MAX_SIZE ? value : null;
  }

  /** The binomial coefficient in wrapping arithmetic. */
  private Scev choose(Scev n, int k, IntType type, Loop loop) {
    Prover prover = evolution.atEntry(loop);
    if (k == 1) {
      return prover.resize(n, type, false);
    }
    Binomial binomial = new Binomial(k, type.bits());
    IntType wide = binomial.productType();
    Scev top = algebra.resize(n, wide, false);
    Scev product = algebra.mul(IntStream.range(0, k).mapToObj(i -> algebra.add(top, -i)).toList());
    Scev halved = algebra.udiv(product, algebra.constant(wide, 1L << binomial.twos()));
    return algebra.mul(
        algebra.resize(halved, type, false), algebra.constant(binomial.oddInverse()));
  }
}
