package dev.assay.runtime;

import dev.assay.arith.WideInt;
import dev.assay.runtime.Uncertain.Spread;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts integer scalars apart and joins them, keeping what is poison or uncertain in them.
 *
 * <p>The pieces of one value vary together. Each keeps the alternatives of the whole in their
 * order, repeats included, so that joining them gives only values that the whole could have.
 */
public final class BitFields {
  private BitFields() {}

  /** {@code count} bits of a scalar of {@code width} bits, from {@code position} up. */
  public static Object extract(Object scalar, int width, int position, int count) {
    if (scalar instanceof Poison || count == width) {
      return scalar;
    }
    if (!(scalar instanceof Uncertain whole)) {
      return Values.of(Values.bits(scalar, width).extract(position, count));
    }
    Object value = Values.of(Values.bits(whole.value(), width).extract(position, count));
    WideInt free = whole.free().extract(position, count);
    if (free.isZero() && !whole.mayBePoison()) {
      return value;
    }
    List<Object> others =
        whole.alternatives().stream()
            .map(other -> Values.of(Values.bits(other, width).extract(position, count)))
            .toList();
    boolean noSecondValue =
        whole.isUndef()
            && (whole.spread() == Spread.SOME
                ? others.stream().allMatch(value::equals)
                : free.isZero());
    return new Uncertain(
        value,
        free,
        noSecondValue ? Spread.UNKNOWN : whole.spread(),
        noSecondValue ? List.of() : others,
        whole.mayBePoison(),
        whole.origin());
  }

  /** Joins scalars of {@code partWidth} bits each, least significant first. */
  public static Object join(Object[] parts, int partWidth) {
    if (parts.length == 1) {
      return parts[0];
    }
    WideInt bits = WideInt.zero(parts.length * partWidth);
    WideInt free = bits;
    WideInt reallyFree = bits;
    Uncertain first = null;
    int alternatives = 0;
    boolean mayBePoison = false;
    boolean allChosen = true;
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] instanceof Poison) {
        return parts[i];
      }
      bits = bits.insert(i * partWidth, Values.bits(Uncertain.valueOf(parts[i]), partWidth));
      if (parts[i] instanceof Uncertain part) {
        first = first == null ? part : first;
        free = free.insert(i * partWidth, part.free());
        reallyFree =
            part.spread() == Spread.ALL
                ? reallyFree.insert(i * partWidth, part.free())
                : reallyFree;
        alternatives = Math.max(alternatives, part.alternatives().size());
        mayBePoison |= part.mayBePoison();
        allChosen &= part.spread() == Spread.CHOSEN;
      }
    }
    if (first == null) {
      return Values.of(bits);
    }
    Spread spread = allChosen ? Spread.CHOSEN : Spread.UNKNOWN;
    List<Object> others = new ArrayList<>();
    if (!reallyFree.isZero() && reallyFree.equals(free)) {
      spread = Spread.ALL;
    } else {
      for (int i = 0; i < Math.max(alternatives, reallyFree.isZero() ? 0 : 1); i++) {
        others.add(Values.of(withAlternative(bits.xor(reallyFree), parts, partWidth, i)));
      }
    }
    return new Uncertain(
        Values.of(bits),
        free,
        others.isEmpty() ? spread : Spread.SOME,
        others,
        mayBePoison,
        first.origin());
  }

  private static WideInt withAlternative(WideInt joined, Object[] parts, int partWidth, int index) {
    WideInt bits = joined;
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] instanceof Uncertain part && index < part.alternatives().size()) {
        bits = bits.insert(i * partWidth, Values.bits(part.alternatives().get(index), partWidth));
      }
    }
    return bits;
  }

  /** Cuts the bits of {@code lanes} into lanes of another width, as {@code bitcast} does. */
  public static Object[] regroup(Object[] lanes, int from, int to, boolean bigEndian) {
    int unit = BigInteger.valueOf(from).gcd(BigInteger.valueOf(to)).intValue();
    Object[] result = new Object[(int) ((long) lanes.length * from / to)];
    for (int i = 0; i < result.length; i++) {
      Object[] parts = new Object[to / unit];
      for (int j = 0; j < parts.length; j++) {
        long position = (long) i * to + (long) j * unit;
        int lane = (int) (position / from);
        parts[j] =
            extract(
                lanes[bigEndian ? lanes.length - 1 - lane : lane],
                from,
                (int) (position % from),
                unit);
      }
      result[bigEndian ? result.length - 1 - i : i] = join(parts, unit);
    }
    return result;
  }
}
