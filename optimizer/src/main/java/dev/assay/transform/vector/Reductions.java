package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalSet;
import dev.assay.ir.Opcode;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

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

  private final Scope scope;
  private final Search search;

  Reductions(Scope scope) {
    this.scope = scope;
    search = new Search(scope);
  }

  void vectorize(BasicBlock block) {
    LocalSet inner = new LocalSet();
    List<Instruction> code = block.instructions();
    while (!code.isEmpty()) {
      Instruction root = code.removeLast();
      OperatorTree tree =
          root.isAttached() && root.hasUses() && mayHaveLikeLeaves(root) && !inner.contains(root)
              ? OperatorTree.under(root, MAX_LEAVES)
              : null;
      if (tree == null) {
        continue;
      }
      tree.members().forEach(inner::add);
      List<List<Value>> groups = LikeScalars.among(tree.leaves(), scope);
      if (groups.isEmpty() || Idioms.isCombinedLoad(root, scope.aliasing())) {
        continue;
      }
      if (tree.form().reduction() != null) {
        reduce(tree, groups);
      } else {
        Lists.filter(groups, group -> Form.of(group.getFirst()) != null)
            .forEach(group -> ScalarSeed.vectorize(group, scope));
      }
    }
  }

  /**
   * A cheap test that most instructions fail: an operand continues the tree, or the two are alike.
   */
  private static boolean mayHaveLikeLeaves(Instruction root) {
    if (!(root instanceof IntBinary
        || root instanceof FloatBinary
        || root instanceof IntCompare
        || root instanceof FloatCompare)) {
      return root instanceof Select || root instanceof Call;
    }
    Opcode left = root.operand(0) instanceof Instruction operand ? operand.opcode() : null;
    Opcode right = root.operand(1) instanceof Instruction operand ? operand.opcode() : null;
    return left == root.opcode()
        || right == root.opcode()
        || (left != null && left == right)
        || left == Opcode.SELECT
        || right == Opcode.SELECT;
  }

  private void reduce(OperatorTree tree, List<List<Value>> groups) {
    List<List<List<Value>>> choices = new ArrayList<>(List.of(groups));
    if (groups.size() > 1) {
      groups.forEach(group -> choices.add(List.of(group)));
    }
    // The first or the last term often lacks an operation, such as a shift by 0.
    int longest = groups.stream().mapToInt(List::size).max().orElseThrow();
    if (longest > 2 && longest < tree.leaves().size() && 2 * longest > tree.leaves().size()) {
      choices.add(LikeScalars.mixed(tree.leaves(), scope));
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
}
