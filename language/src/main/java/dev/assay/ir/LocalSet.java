package dev.assay.ir;

import java.util.BitSet;

/**
 * A set of one function's arguments and instructions, with a bit for each {@link LocalValue#id}. It
 * holds until the function is renumbered.
 */
public final class LocalSet {
  private final BitSet ids = new BitSet();

  public boolean contains(Value value) {
    return value instanceof LocalValue local && local.id >= 0 && ids.get(local.id);
  }

  /** Returns whether the value is new to the set. */
  public boolean add(LocalValue value) {
    boolean added = !ids.get(value.id);
    ids.set(value.id);
    return added;
  }

  /** Returns whether the value was in the set. */
  public boolean remove(LocalValue value) {
    boolean present = contains(value);
    if (present) {
      ids.clear(value.id);
    }
    return present;
  }
}
