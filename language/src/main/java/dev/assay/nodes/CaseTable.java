package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import java.util.Arrays;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Finds the successor for a key: by index where the keys are dense, and else by binary search. */
final class CaseTable {
  private static final int MAX_COMPARED = 4;

  @CompilationFinal(dimensions = 1)
  private final long[] keys;

  @CompilationFinal(dimensions = 1)
  private final int[] successors;

  private final int otherwise;
  private final long lowest;
  private final int @Nullable [] dense;

  CaseTable(SortedMap<Long, Integer> cases, int otherwise) {
    this.keys = cases.keySet().stream().mapToLong(Long::longValue).toArray();
    this.successors = cases.values().stream().mapToInt(Integer::intValue).toArray();
    this.otherwise = otherwise;
    this.lowest = keys.length == 0 ? 0 : keys[0];
    long span = keys.length == 0 ? -1 : keys[keys.length - 1] - lowest;
    if (keys.length > MAX_COMPARED && span >= 0 && span < 256 + 8L * keys.length) {
      this.dense = new int[(int) span + 1];
      Arrays.fill(dense, otherwise);
      for (int i = 0; i < keys.length; i++) {
        dense[(int) (keys[i] - lowest)] = successors[i];
      }
    } else {
      this.dense = null;
    }
  }

  int find(long key) {
    if (dense != null) {
      return Long.compareUnsigned(key - lowest, dense.length) < 0
          ? dense[(int) (key - lowest)]
          : otherwise;
    }
    return keys.length <= MAX_COMPARED ? compare(key) : search(key);
  }

  @ExplodeLoop
  private int compare(long key) {
    int found = otherwise;
    for (int i = 0; i < keys.length; i++) {
      found = keys[i] == key ? successors[i] : found;
    }
    return found;
  }

  @TruffleBoundary(allowInlining = true)
  private int search(long key) {
    int place = Arrays.binarySearch(keys, key);
    return place >= 0 ? successors[place] : otherwise;
  }
}
