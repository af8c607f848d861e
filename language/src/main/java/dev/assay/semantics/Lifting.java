package dev.assay.semantics;

import dev.assay.arith.WideInt;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Uncertain.Spread;
import dev.assay.runtime.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** Applies an operation on plain scalars to vectors, to poison and to uncertain values. */
public final class Lifting {
  /** How many combinations of operands are tried, at most, to learn what undef can give. */
  private static final int MAX_TRIALS = 128;

  static final int MAX_ALTERNATIVES = 8;

  /** With no more free bits than this among the operands, every combination is tried. */
  private static final int ENUMERATED_BITS = 6;

  private Lifting() {}

  /** Lane by lane if any operand is a vector; a scalar operand then serves every lane. */
  public static Object apply(Machine machine, ScalarOp op, Object... operands) {
    return lanewise(operands, lane -> scalar(machine, op, lane));
  }

  public static Object lanewise(
      Object[] operands, java.util.function.Function<Object[], Object> scalar) {
    int lanes = 0;
    for (Object operand : operands) {
      lanes = operand instanceof Object[] vector ? vector.length : lanes;
    }
    if (lanes == 0) {
      return scalar.apply(operands);
    }
    Object[] result = new Object[lanes];
    for (int lane = 0; lane < lanes; lane++) {
      Object[] slice = new Object[operands.length];
      for (int i = 0; i < slice.length; i++) {
        slice[i] = operands[i] instanceof Object[] vector ? vector[lane] : operands[i];
      }
      result[lane] = scalar.apply(slice);
    }
    return result;
  }

  public static Object scalar(Machine machine, ScalarOp op, Object... operands) {
    Poison poison = null;
    Uncertain uncertain = null;
    for (Object operand : operands) {
      if (operand instanceof Poison found && poison == null) {
        poison = found;
      } else if (operand instanceof Uncertain found
          && (uncertain == null || !uncertain.isUndef())) {
        uncertain = found;
      }
    }
    if (poison != null || uncertain != null) {
      op.checkIrregular(machine, operands);
    }
    if (poison != null) {
      return poison;
    }
    Object result =
        uncertain == null ? op.apply(machine, operands) : spread(machine, op, operands, uncertain);
    return result instanceof Poison ? result : op.settle(machine, operands, result);
  }

  private static Object spread(Machine machine, ScalarOp op, Object[] operands, Uncertain source) {
    Object[] values = new Object[operands.length];
    boolean independent = true;
    boolean chosen = true;
    boolean inheritsPoison = false;
    int freeBits = 0;
    for (int i = 0; i < values.length; i++) {
      values[i] = Uncertain.valueOf(operands[i]);
      if (operands[i] instanceof Uncertain operand) {
        independent &= operand.spread() == Spread.ALL;
        chosen &= operand.spread() == Spread.CHOSEN;
        inheritsPoison |= operand.mayBePoison();
        freeBits += operand.free().popCount();
      }
    }
    machine
        .choices()
        .spend(source.isUndef() ? 40 : freeBits <= ENUMERATED_BITS ? 4 << (freeBits / 2) : 4);
    Object value = op.apply(machine, values);
    if (value instanceof Poison
        || (chosen && !inheritsPoison && Correlation.cancels(op, operands))) {
      return value;
    }
    independent = independent && op.keepsBitsIndependent(operands);
    boolean mayBePoison = op.mayBePoison(operands);
    WideInt free = op.known(operands).unknownBits();
    Set<Object> seen = new LinkedHashSet<>(List.of(value));
    if (source.isUndef() && (mayBePoison || !(independent || free.isZero()))) {
      for (Object[] trial : combinations(operands, freeBits <= ENUMERATED_BITS, true)) {
        Object result = op.apply(machine, trial);
        if (result instanceof Poison) {
          // A use may see any of the values, and poison is worse than each.
          return result;
        }
        seen.add(result);
        if (seen.size() > MAX_ALTERNATIVES && !mayBePoison && !op.mayBeUndefined()) {
          break;
        }
      }
    }
    Uncertain.Detail detail = Correlation.addressIn(op, operands);
    if (!machine.choices().isTracking()) {
      mayBePoison = false;
    } else if (freeBits <= ENUMERATED_BITS && !(value instanceof Pointer)) {
      WideInt bits = Values.bits(value, op.resultWidth());
      free = WideInt.zero(bits.width());
      mayBePoison = false;
      Set<Object> possible = new HashSet<>();
      detail = new Uncertain.Among(possible);
      for (Object[] trial : combinations(operands, true, false)) {
        Object result = tryApply(machine, op, trial);
        possible.add(result);
        mayBePoison |= result instanceof Poison;
        free =
            result instanceof Poison ? free : free.or(Values.bits(result, bits.width()).xor(bits));
      }
    }
    mayBePoison |= inheritsPoison;
    seen.remove(value);
    Spread spread =
        chosen
            ? Spread.CHOSEN
            : independent && !free.isZero()
                ? Spread.ALL
                : seen.isEmpty() ? Spread.UNKNOWN : Spread.SOME;
    if (machine.choices().isTracking() ? free.isZero() && !mayBePoison : spread == Spread.UNKNOWN) {
      return value;
    }
    List<Object> others =
        spread == Spread.SOME ? alternatives(machine, op, operands, seen) : List.of();
    return new Uncertain(value, free, spread, others, mayBePoison, source.origin(), detail);
  }

  /**
   * The results of a lone undef operand keep the order of its alternatives, on which lanes that
   * were cut from one value rely when they are joined again.
   */
  private static List<Object> alternatives(
      Machine machine, ScalarOp op, Object[] operands, Set<Object> seen) {
    Uncertain lone = null;
    int position = 0;
    int undefs = 0;
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] instanceof Uncertain operand && operand.isUndef()) {
        lone = operand;
        position = i;
        undefs++;
      }
    }
    if (lone == null || undefs > 1 || lone.spread() != Spread.SOME) {
      return seen.stream().limit(MAX_ALTERNATIVES).toList();
    }
    List<Object> results = new ArrayList<>();
    for (Object alternative : lone.alternatives()) {
      Object[] trial = Arrays.stream(operands).map(Uncertain::valueOf).toArray();
      trial[position] = alternative;
      results.add(op.apply(machine, trial));
    }
    return List.copyOf(results);
  }

  /** Whether it is poison, or would be after some other choice. */
  static boolean mayBePoison(Object scalar) {
    return scalar instanceof Poison || (scalar instanceof Uncertain some && some.mayBePoison());
  }

  /** A value that this run did not choose cannot fault it. */
  static Object tryApply(Machine machine, ScalarOp op, Object[] operands) {
    try {
      return op.apply(machine, operands);
    } catch (Fault _) {
      return Poison.CONSTANT;
    }
  }

  /**
   * @param every whether to set free bits in every way, rather than in a few telling ones
   * @param real whether to keep to values that a use in this run may see
   */
  private static Iterable<Object[]> combinations(Object[] operands, boolean every, boolean real) {
    List<List<Object>> candidates = new ArrayList<>();
    long total = 1;
    for (Object operand : operands) {
      List<Object> values =
          !(operand instanceof Uncertain some)
              ? List.of(operand)
              : real && some.spread() != Spread.ALL
                  ? some.samples()
                  : every ? everyValue(some) : tellingValues(some, operands);
      candidates.add(values);
      total = Math.min(total * values.size(), Integer.MAX_VALUE);
    }
    // An odd stride spreads the trials over every operand when there are too many to try.
    long end = total;
    long stride = (total / MAX_TRIALS) | 1;
    return () ->
        LongStream.iterate(0, number -> number < end, number -> number + stride)
            .mapToObj(number -> combination(candidates, number))
            .iterator();
  }

  private static Object[] combination(List<List<Object>> candidates, long number) {
    Object[] trial = new Object[candidates.size()];
    long rest = number;
    for (int i = 0; i < trial.length; i++) {
      trial[i] = candidates.get(i).get((int) (rest % candidates.get(i).size()));
      rest /= candidates.get(i).size();
    }
    return trial;
  }

  private static List<Object> everyValue(Uncertain some) {
    List<Object> values = new ArrayList<>();
    WideInt bits = WideInt.zero(some.width());
    do {
      values.add(some.withFreeBits(bits));
      bits = bits.sub(some.free()).and(some.free());
    } while (!bits.isZero());
    return values;
  }

  /** The edge values, and those nearest to the other operands, which an equality needs. */
  private static List<Object> tellingValues(Uncertain undef, Object[] operands) {
    List<Object> values = new ArrayList<>(undef.samples());
    for (Object other : operands) {
      if (other instanceof Long
          || (other instanceof WideInt wide && wide.width() == undef.width())) {
        values.add(undef.withFreeBits(Values.bits(other, undef.width())));
      }
    }
    return values;
  }
}
