package dev.assay.transform.scalar;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.flow.DominatorTree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map for a walk down the dominator tree: an entry is forgotten on leaving its block's subtree.
 */
final class ScopedMap<K, V> {
  private record Shadowed<K, V>(BasicBlock by, K key, @Nullable V value) {}

  private final Map<K, V> entries = new HashMap<>();
  private final Deque<Shadowed<K, V>> history = new ArrayDeque<>();

  /** Moves on to the next block in pre-order. */
  void enter(BasicBlock block, DominatorTree dominators) {
    while (!history.isEmpty() && !dominators.dominates(history.element().by(), block)) {
      Shadowed<K, V> shadowed = history.pop();
      entries.compute(shadowed.key(), (_, _) -> shadowed.value());
    }
  }

  void put(BasicBlock block, K key, V value) {
    history.push(new Shadowed<>(block, key, entries.put(key, value)));
  }

  @Nullable V get(K key) {
    return entries.get(key);
  }
}
