package dev.assay.analysis;

import org.jspecify.annotations.Nullable;

/** A hash table with unboxed keys, for results that are looked up by ids or masks. */
public final class LongMap<V> {
  private static final int FIRST_CAPACITY = 8;

  private long[] keys = {};
  private @Nullable Object[] values = {};
  private int size;

  public int size() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only put stores values.
  public @Nullable V get(long key) {
    return size == 0 ? null : (V) values[slotOf(key)];
  }

  public void put(long key, V value) {
    if (2 * size >= keys.length) {
      grow();
    }
    int slot = slotOf(key);
    size += values[slot] == null ? 1 : 0;
    keys[slot] = key;
    values[slot] = value;
  }

  /** The slot that holds a key, or else the free one that would. */
  private int slotOf(long key) {
    int mask = keys.length - 1;
    int slot = spread(key) & mask;
    while (values[slot] != null && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** A hash in whose low bits all of the key has a say. */
  public static int spread(long key) {
    return (int) (((key ^ (key >>> 29)) * 0x9e3779b97f4a7c15L) >>> Integer.SIZE);
  }

  private void grow() {
    long[] oldKeys = keys;
    @Nullable Object[] oldValues = values;
    keys = new long[Math.max(FIRST_CAPACITY, 4 * oldKeys.length)];
    values = new Object[keys.length];
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldValues[old] != null) {
        int slot = slotOf(oldKeys[old]);
        keys[slot] = oldKeys[old];
        values[slot] = oldValues[old];
      }
    }
  }
}
