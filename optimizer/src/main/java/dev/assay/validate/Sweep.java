package dev.assay.validate;

import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Values;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.Demand;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Keys;
import dev.assay.validate.input.Numbers;
import dev.assay.validate.input.Terrain;
import dev.assay.validate.run.Bench;
import dev.assay.validate.run.Parameter;
import dev.assay.validate.run.PlainRunner;
import dev.assay.validate.run.PlainRunner.Look;
import dev.assay.validate.run.Subject;
import dev.assay.validate.run.SweepLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a function of numbers alone on far more inputs than full trials could afford: on all of
 * them, if they are few. Only an input whose results are not plainly the same gets a full trial.
 */
final class Sweep {
  private static final int CALL_WORK = 12;
  private static final int TRIAL_WORK = 200;
  private static final int MAX_BITS = 32;
  private static final int CHUNK_BITS = 20;
  private static final int MIN_STRETCH = 64;

  private record Scalar(int argument, int lane, long key, Demand demand, int width) {}

  private final Bench bench;
  private final Subject subject;
  private final Terrain terrain;
  private final long fuel;
  private final Predicate<Input> trial;
  private final List<Scalar> scalars = new ArrayList<>();
  private final LongAdder runs = new LongAdder();
  private final LongAdder attempts = new LongAdder();
  private volatile boolean stopped;
  private volatile boolean unfinished;
  private long trials;

  /** {@code trial} runs an input in full, and says whether to go on. */
  Sweep(Bench bench, Terrain terrain, long fuel, Predicate<Input> trial) {
    this.bench = bench;
    this.subject = bench.subject();
    this.terrain = terrain;
    this.fuel = fuel;
    this.trial = trial;
    for (Parameter parameter : subject.parameters()) {
      Type type = parameter.demand().type();
      int index = parameter.argument().index();
      for (int lane = 0; lane < type.lanes(); lane++) {
        long key =
            type instanceof VectorType
                ? Keys.element(Keys.argument(index), lane)
                : Keys.argument(index);
        scalars.add(
            new Scalar(
                index,
                type instanceof VectorType ? lane : -1,
                key,
                parameter.demand().about(type.scalar()),
                (int) terrain.layout().sizeInBits(type.scalar())));
      }
    }
  }

  static boolean suits(Subject subject, boolean calleesRun) {
    return subject.focus().equals(subject.source())
        && subject.source().functionType().equals(subject.target().functionType())
        && subject.parameters().stream().allMatch(parameter -> parameter.only().isEmpty())
        && PlainRunner.suits(subject.source(), calleesRun)
        && PlainRunner.suits(subject.target(), calleesRun);
  }

  long runs() {
    return runs.sum();
  }

  long attempts() {
    return attempts.sum();
  }

  /** True if every input was tried. */
  boolean run(long work, boolean exhaustive, SplittableRandom random) {
    long bits = scalars.stream().mapToLong(Scalar::width).sum();
    PlainRunner runner = bench.plainRunner();
    try {
      sample(runner, random, bits <= 16 ? Math.min(1L << bits, 32) : Long.MAX_VALUE, work / 4);
      long each = CALL_WORK + spent(runner) / Math.max(1, attempts());
      if (bits > MAX_BITS || (!exhaustive && (each << bits) > 8 * work)) {
        sample(runner, random, bits <= 16 ? Long.MAX_VALUE : 0, work / 4);
        return false;
      }
      runs.reset();
      attempts.reset();
      if (bits <= CHUNK_BITS) {
        enumerate(runner, 0, 1L << bits, exhaustive ? Long.MAX_VALUE : 16 * work);
      } else {
        enumerateCompiled(1L << (bits - CHUNK_BITS));
      }
      return !stopped && !unfinished;
    } finally {
      runner.finish();
    }
  }

  private long spent(PlainRunner runner) {
    return runner.executed() + CALL_WORK * attempts() + TRIAL_WORK * trials;
  }

  private void sample(PlainRunner runner, SplittableRandom random, long count, long work) {
    WideInt[] values = new WideInt[scalars.size()];
    for (long i = 0; i < count && !stopped && spent(runner) < work; i++) {
      Numbers numbers = random.nextBoolean() ? Numbers.MENTIONED : Numbers.random(random);
      for (int j = 0; j < values.length; j++) {
        WideInt earlier =
            j > 0 && scalars.get(j - 1).demand().type().equals(scalars.get(j).demand().type())
                ? values[j - 1]
                : null;
        values[j] =
            numbers.draw(scalars.get(j).demand().type(), random, terrain.dictionary(), earlier);
      }
      look(runner, Stream.of(values).map(Values::of).toArray());
    }
  }

  private void enumerateCompiled(long chunks) {
    AtomicLong next = new AtomicLong();
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            _ -> {
              PlainRunner runner = bench.compiledRunner();
              // In a big-endian vector the first lane is the highest.
              boolean loops = SweepLoop.suits(subject) && !terrain.layout().isBigEndian();
              try (SweepLoop loop = loops ? new SweepLoop(subject, bench.vscale()) : null) {
                for (long chunk = next.getAndIncrement();
                    chunk < chunks && !stopped;
                    chunk = next.getAndIncrement()) {
                  enumerate(loop, runner, chunk << CHUNK_BITS, (chunk + 1) << CHUNK_BITS);
                }
              }
            });
  }

  /**
   * Poison and undefined behaviour stop the loop and come in stretches, so more inputs are taken
   * singly each time that it soon stops.
   */
  private void enumerate(@Nullable SweepLoop loop, PlainRunner runner, long from, long to) {
    long singly = 1;
    for (long start = from; start < to && !stopped; ) {
      long stop = loop == null ? start : loop.run(start, to, fuel);
      runs.add(stop - start);
      attempts.add(stop - start);
      singly = stop - start < MIN_STRETCH ? 2 * singly : 1;
      start = Math.min(to, stop + singly);
      enumerate(runner, stop, start, Long.MAX_VALUE);
    }
  }

  private void enumerate(PlainRunner runner, long from, long to, long work) {
    Object[] values = new Object[scalars.size()];
    for (long number = from; number < to && !stopped; number++) {
      long rest = number;
      for (int j = 0; j < values.length; j++) {
        values[j] = NarrowInt.truncate(rest, scalars.get(j).width());
        rest >>>= scalars.get(j).width();
      }
      look(runner, values);
      if ((number & 255) == 0 && work != Long.MAX_VALUE && spent(runner) > work) {
        stopped = true;
      }
    }
  }

  private void look(PlainRunner runner, Object[] values) {
    Object[] arguments = new Object[subject.parameters().size()];
    for (int j = 0; j < values.length; j++) {
      Scalar scalar = scalars.get(j);
      if (scalar.lane() == 0) {
        arguments[scalar.argument()] =
            Arrays.copyOfRange(
                values, j, j + subject.source().argument(scalar.argument()).type().lanes());
      } else if (scalar.lane() < 0) {
        arguments[scalar.argument()] = values[j];
      }
    }
    Look look = runner.look(arguments, fuel);
    attempts.increment();
    switch (look) {
      case SAME -> runs.increment();
      case UNFINISHED -> unfinished = true;
      case NEEDS_TRIAL -> tryInFull(runner, values);
      case UNDEFINED -> {}
    }
  }

  private synchronized void tryInFull(PlainRunner runner, Object[] values) {
    Map<Long, Datum> overrides = new HashMap<>();
    for (int j = 0; j < values.length; j++) {
      overrides.put(
          scalars.get(j).key(), new Datum.Bits(Values.bits(values[j], scalars.get(j).width())));
    }
    trials++;
    runner.finish();
    if (!stopped && !trial.test(Input.tame(trials).withValues(overrides).withFuel(fuel))) {
      stopped = true;
    }
  }
}
