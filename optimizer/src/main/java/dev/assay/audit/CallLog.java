package dev.assay.audit;

import dev.assay.arith.WideInt;
import dev.assay.ir.Argument;
import dev.assay.ir.Function;
import dev.assay.runtime.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The arguments that one function was called with, as far as its counts depend on them. This is all
 * that a prediction learns from a run, besides the number of calls.
 */
final class CallLog {
  /** Bounds the block counts that are worked out for one function. */
  private static final int EVALUATION_BUDGET = 400_000;

  private static final int MIN_DISTINCT_CALLS = 512;

  /** Equal arguments, and the calls that they stand for. */
  record Group(List<@Nullable WideInt> arguments, double calls) {}

  private final Function function;
  private final List<Argument> relevant;
  private final int capacity;
  private final Map<List<@Nullable WideInt>, long[]> distinct = new LinkedHashMap<>();

  /** An even sample of the calls that came when there was no room for new arguments. */
  private final List<List<@Nullable WideInt>> sample = new ArrayList<>();

  private final SplittableRandom random = new SplittableRandom(1);
  private long overflow;

  CallLog(Function function, List<Argument> relevant) {
    this.function = function;
    this.relevant = relevant;
    this.capacity = Math.max(MIN_DISTINCT_CALLS, EVALUATION_BUDGET / function.blockCount());
  }

  /** Returns whether later calls matter. */
  boolean add(Object[] values) {
    if (relevant.isEmpty()) {
      return false;
    }
    @Nullable WideInt[] bits = new WideInt[function.arguments().size()];
    for (Argument argument : relevant) {
      Object value = values[argument.index()];
      bits[argument.index()] =
          Values.isPlainScalar(value)
              ? Values.bits(value, (int) function.module().layout().sizeInBits(argument.type()))
              : null;
    }
    List<@Nullable WideInt> arguments = Arrays.asList(bits);
    long[] calls = distinct.get(arguments);
    if (calls != null) {
      calls[0]++;
    } else if (distinct.size() < capacity) {
      distinct.put(arguments, new long[] {1});
    } else if (++overflow <= capacity) {
      sample.add(arguments);
    } else {
      long slot = random.nextLong(overflow);
      if (slot < capacity) {
        sample.set((int) slot, arguments);
      }
    }
    return true;
  }

  /** Whether some calls are only represented by others. */
  boolean isSampled() {
    return overflow > sample.size();
  }

  List<Group> groups(long calls) {
    if (relevant.isEmpty()) {
      return List.of(
          new Group(Collections.nCopies(function.arguments().size(), null), (double) calls));
    }
    List<Group> groups = new ArrayList<>();
    for (Map.Entry<List<@Nullable WideInt>, long[]> seen : distinct.entrySet()) {
      groups.add(new Group(seen.getKey(), (double) seen.getValue()[0]));
    }
    for (List<@Nullable WideInt> arguments : sample) {
      groups.add(new Group(arguments, (double) overflow / sample.size()));
    }
    return groups;
  }
}
