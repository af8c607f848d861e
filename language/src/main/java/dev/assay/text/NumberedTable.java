package dev.assay.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map from the numbers in a file, which are nearly always dense, to what they name. */
final class NumberedTable<T> {
  private static final int LARGEST_GAP = 1024;

  private final List<@Nullable T> dense = new ArrayList<>();
  private final Map<Integer, T> sparse = new HashMap<>();
  private int count;

  @Nullable T get(int number) {
    T found = number >= 0 && number < dense.size() ? dense.get(number) : null;
    return found != null || sparse.isEmpty() ? found : sparse.get(number);
  }

  void put(int number, T value) {
    if (number / 4 > LARGEST_GAP + count++) {
      sparse.put(number, value);
      return;
    }
    while (dense.size() <= number) {
      dense.add(null);
    }
    dense.set(number, value);
  }
}
