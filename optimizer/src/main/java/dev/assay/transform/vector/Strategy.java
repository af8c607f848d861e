package dev.assay.transform.vector;

import dev.assay.ir.Value;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The choices that make one seed grow into one tree.
 *
 * @param pruned lanes to gather, although they could be computed as a vector
 * @param order the lane that each lane of a root of this length is computed in; may be empty
 */
record Strategy(Set<Tactic> tactics, Set<List<Value>> pruned, List<Integer> order) {
  static final Strategy USUAL = new Strategy(Set.of(), Set.of(), List.of());

  Strategy with(Tactic tactic) {
    Set<Tactic> more = EnumSet.of(tactic);
    more.addAll(tactics);
    return new Strategy(more, pruned, order);
  }

  Strategy pruning(Collection<List<Value>> lanes) {
    Set<List<Value>> more = new HashSet<>(pruned);
    more.addAll(lanes);
    return new Strategy(tactics, more, order);
  }

  Strategy inOrder(List<Integer> newOrder) {
    return new Strategy(tactics, pruned, newOrder);
  }
}
