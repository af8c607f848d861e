package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Type;
import dev.assay.runtime.Pointer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sorting and searching arrays. Like glibc's, the sort is a stable merge sort. */
public final class SortRoutines implements Routines {
  private static final FunctionType COMPARISON = FunctionType.of(Type.I32, Type.PTR, Type.PTR);

  private final Guest guest;

  public SortRoutines(Guest guest) {
    this.guest = guest;
  }

  @FunctionalInterface
  private interface Order {
    int compare(Pointer left, Pointer right);
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "qsort" -> action(a -> sort(a, (x, y) -> callback(a.pointer(3), x, y)));
      case "qsort_r" ->
          action(
              a ->
                  sort(
                      a,
                      (x, y) ->
                          ((Long) guest.call(a.pointer(3), Type.I32, x, y, a.pointer(4)))
                              .intValue()));
      case "bsearch" ->
          a -> search(a.pointer(0), a.pointer(1), a.unsigned(2), a.unsigned(3), a.pointer(4));
      case "lfind" -> this::searchLinearly;
      default -> null;
    };
  }

  private int callback(Pointer function, Pointer left, Pointer right) {
    return ((Long) guest.call(function, COMPARISON, new Object[] {left, right})).intValue();
  }

  /**
   * Sorts pointers and moves the elements last, so that the callback sees only the array itself.
   */
  private void sort(Arguments arguments, Order order) {
    Pointer base = arguments.pointer(0);
    long size = arguments.unsigned(2);
    long total = Guest.product(arguments.unsigned(1), size);
    guest.memory().check(base, total, 1, true);
    if (total == 0) {
      return;
    }
    Pointer[] elements = new Pointer[(int) (total / size)];
    Arrays.setAll(elements, i -> base.plus(i * size));
    mergeSort(elements, new Pointer[elements.length], 0, elements.length, order);
    Pointer sorted = Guest.scratch((int) total, "qsort's buffer");
    for (int i = 0; i < elements.length; i++) {
      guest.memory().copy(sorted.plus(i * size), elements[i], size, false);
    }
    guest.memory().copy(base, sorted, total, false);
  }

  // The JDK's sort throws when the order is inconsistent, and compares other pairs than glibc does.
  private static void mergeSort(
      Pointer[] elements, Pointer[] spare, int start, int end, Order order) {
    if (end - start < 2) {
      return;
    }
    int middle = (start + end) >>> 1;
    mergeSort(elements, spare, start, middle, order);
    mergeSort(elements, spare, middle, end, order);
    System.arraycopy(elements, start, spare, start, middle - start);
    int left = start;
    int right = middle;
    for (int out = start; left < middle; out++) {
      boolean takeLeft = right == end || order.compare(spare[left], elements[right]) <= 0;
      elements[out] = takeLeft ? spare[left++] : elements[right++];
    }
  }

  private Pointer searchLinearly(Arguments arguments) {
    long count = guest.loadWord(arguments.pointer(2));
    for (long i = 0; i < count; i++) {
      Pointer element = arguments.pointer(1).plus(i * arguments.unsigned(3));
      if (callback(arguments.pointer(4), arguments.pointer(0), element) == 0) {
        return element;
      }
    }
    return Pointer.NULL;
  }

  private Pointer search(Pointer key, Pointer base, long count, long size, Pointer function) {
    long low = 0;
    long high = count;
    while (low < high) {
      long middle = (low + high) >>> 1;
      int order = callback(function, key, base.plus(middle * size));
      if (order == 0) {
        return base.plus(middle * size);
      }
      low = order > 0 ? middle + 1 : low;
      high = order > 0 ? high : middle;
    }
    return Pointer.NULL;
  }
}
