package dev.assay.transform.vector;

import dev.assay.analysis.Address;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Vectorizes a block's trees of one operation: as reductions, or if order matters, their leaves.
 */
final class Reductions {
  /** A larger tree is cut in pieces. One leaf is the piece below. */
  private static final int MAX_LEAVES = 4 * Scope.MAX_LANES + 1;

  /**
   * Vectors of a few registers are tried too, since the leaves may be extended from narrow loads.
   */
  private static final int MAX_REGISTERS = 4;

  private static final int MAX_DEPTH_OF_SOURCE = 6;

  /** The array or vector that a leaf is computed from, and the place in it. */
  private record Origin(Object source, long offset) {}

  private final Scope scope;
  private final Search search;

  Reductions(Scope scope) {
    this.scope = scope;
    search = new Search(scope);
  }

  void vectorize(BasicBlock block) {
    Set<Instruction> inner = new HashSet<>();
    for (Instruction root : block.instructions().reversed()) {
      OperatorTree tree =
          root.isAttached() && root.hasUses() && !inner.contains(root)
              ? OperatorTree.under(root, MAX_LEAVES)
              : null;
      if (tree == null) {
        continue;
      }
      inner.addAll(tree.members());
      List<List<Value>> groups = alikeLeaves(tree);
      if (groups.isEmpty() || Idioms.isCombinedLoad(root, scope.aliasing())) {
        continue;
      }
      if (tree.form().reduction() != null) {
        reduce(tree, groups);
      } else {
        groups.stream()
            .filter(group -> Form.of(group.getFirst()) != null)
            .forEach(group -> ScalarSeed.vectorize(group, scope));
      }
    }
  }

  private void reduce(OperatorTree tree, List<List<Value>> groups) {
    List<List<List<Value>>> choices = new ArrayList<>(List.of(groups));
    if (groups.size() > 1) {
      groups.forEach(group -> choices.add(List.of(group)));
    }
    int widest = scope.capped(MAX_REGISTERS * scope.maxLanes(tree.leaves().getFirst().type()));
    Set<List<List<Value>>> tried = new HashSet<>();
    VectorPlan best = null;
    for (List<List<Value>> choice : choices) {
      for (int width = widest; width > 1; width /= 2) {
        for (int shortest : new int[] {2, width}) {
          List<List<Value>> pieces = cut(choice, width, shortest);
          VectorPlan plan =
              !pieces.isEmpty() && (best == null || scope.hasEffortLeft()) && tried.add(pieces)
                  ? search.best(new ReductionSeed(tree, pieces))
                  : null;
          best = plan != null && (best == null || plan.gain() > best.gain()) ? plan : best;
        }
      }
    }
    if (best != null) {
      scope.decide(best);
    }
  }

  private static List<List<Value>> cut(List<List<Value>> groups, int widest, int shortest) {
    List<List<Value>> pieces = new ArrayList<>();
    for (List<Value> group : groups) {
      for (int start = 0; group.size() - start >= shortest; start += pieces.getLast().size()) {
        pieces.add(
            group.subList(
                start, start + Math.min(widest, Integer.highestOneBit(group.size() - start))));
      }
    }
    return pieces;
  }

  /** The leaves by their operation, each group in the order of the memory that it reads. */
  private List<List<Value>> alikeLeaves(OperatorTree tree) {
    Map<Object, Map<Object, List<Value>>> byKind = new LinkedHashMap<>();
    Map<Value, Origin> origins = new HashMap<>();
    for (Value leaf : tree.leaves()) {
      if (leaf instanceof Instruction instruction) {
        Origin origin =
            Objects.requireNonNullElse(
                originOf(leaf, MAX_DEPTH_OF_SOURCE), new Origin(instruction.block(), 0));
        origins.put(leaf, origin);
        byKind
            .computeIfAbsent(kindOf(instruction), _ -> new LinkedHashMap<>())
            .computeIfAbsent(origin.source(), _ -> new ArrayList<>())
            .add(leaf);
      }
    }
    List<List<Value>> groups = new ArrayList<>();
    for (Map<Object, List<Value>> bySource : byKind.values()) {
      List<Value> group =
          bySource.values().stream()
              .sorted(Comparator.comparingInt(leaves -> -leaves.size()))
              .flatMap(
                  leaves ->
                      leaves.stream()
                          .sorted(
                              Comparator.comparingLong(
                                  leaf -> Objects.requireNonNull(origins.get(leaf)).offset())))
              .toList();
      if (group.size() > 2
          || (group.size() == 2
              && new LookAhead(scope).score(group.get(0), group.get(1)) >= LookAhead.NEIGHBOURS)) {
        groups.add(group);
      }
    }
    return groups;
  }

  private static Object kindOf(Instruction leaf) {
    Form form = Form.of(leaf);
    return form == null ? leaf.opcode() : form.action();
  }

  private @Nullable Origin originOf(Value value, int depth) {
    if (value instanceof Load load) {
      Address address = scope.aliasing().addressOf(load.pointer());
      return new Origin(address.withoutOffset(), address.offset());
    }
    if (value instanceof ExtractElement extract) {
      return new Origin(extract.vector(), Gathers.laneOf(extract));
    }
    Origin least = null;
    if (depth > 0 && Form.of(value) instanceof Form form) {
      for (int i = 0; i < form.operands().size() && least == null; i++) {
        least = originOf(form.operand(i), depth - 1);
      }
    }
    return least;
  }
}
