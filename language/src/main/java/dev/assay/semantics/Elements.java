package dev.assay.semantics;

import dev.assay.arith.WideInt;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import java.util.Arrays;
import java.util.List;

/** Takes vectors and aggregates apart and puts them together. */
final class Elements {
  private Elements() {}

  static Object extract(Machine machine, Object[] vector, Object index) {
    int lane = lane(machine, index, vector.length);
    return lane < 0 ? outside(machine, index) : vector[lane];
  }

  static Object insert(Machine machine, Object[] vector, Object element, Object index) {
    int lane = lane(machine, index, vector.length);
    Object[] result = vector.clone();
    if (lane < 0) {
      Arrays.fill(result, outside(machine, index));
    } else {
      result[lane] = element;
    }
    return result;
  }

  /** A scalable shuffle's mask is the same in every lane, so it repeats. */
  static Object shuffle(Machine machine, Object[] left, Object[] right, int[] mask, int lanes) {
    Object[] result = new Object[lanes];
    for (int i = 0; i < lanes; i++) {
      int source = mask[i % mask.length];
      result[i] =
          source < 0
              ? machine.poison("its mask leaves the lane out")
              : source < left.length ? left[source] : right[source - left.length];
    }
    return result;
  }

  static Object extractValue(Object aggregate, List<Integer> path) {
    Object value = aggregate;
    for (int index : path) {
      value = ((Object[]) value)[index];
    }
    return value;
  }

  static Object insertValue(Object aggregate, Object element, List<Integer> path) {
    if (path.isEmpty()) {
      return element;
    }
    Object[] result = ((Object[]) aggregate).clone();
    result[path.getFirst()] =
        insertValue(result[path.getFirst()], element, path.subList(1, path.size()));
    return result;
  }

  private static Object outside(Machine machine, Object index) {
    return index instanceof Poison ? index : machine.poison("its index is past the last lane");
  }

  /** The lane, or -1 where the result is poison. */
  private static int lane(Machine machine, Object index, int lanes) {
    if (index instanceof Uncertain some) {
      if (some.samples().stream().anyMatch(sample -> lane(machine, sample, lanes) < 0)) {
        return -1;
      }
      machine.choices().follow();
    }
    long lane =
        switch (Uncertain.valueOf(index)) {
          case Long narrow -> narrow;
          case WideInt wide -> wide.limited(lanes);
          default -> -1;
        };
    return lane >= 0 && lane < lanes ? (int) lane : -1;
  }
}
