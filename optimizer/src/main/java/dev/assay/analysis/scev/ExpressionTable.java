package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Type;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.Loop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds each expression of a function once, so that equal expressions are the same object. */
final class ExpressionTable {
  /** An operation on operands that are in the table. */
  private record Key(Object kind, Type type, List<Scev> operands) {
    // Written out because nothing is asked more often, and ids hash faster than identities.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && kind.equals(that.kind)
          && operands.equals(that.operands)
          && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      int hash = kind.hashCode();
      for (int i = 0; i < operands.size(); i++) {
        hash = 961 * hash + operands.get(i).id;
      }
      return hash;
    }
  }

  private final DominatorTree dominators;
  private final Map<Key, Scev> made = new HashMap<>();
  private final Map<WideInt, Scev> constants = new HashMap<>();
  private int count;

  ExpressionTable(DominatorTree dominators) {
    this.dominators = dominators;
  }

  Scev constant(WideInt value) {
    Scev known = constants.get(value);
    if (known == null) {
      known = new Scev.Const(value);
      known.id = ++count;
      constants.put(value, known);
    }
    return known;
  }

  /**
   * The expression that equals {@code fresh}. {@code kind} tells its operation from others: its
   * leaf, loop or operator.
   */
  Scev intern(Object kind, Scev fresh) {
    Scev known = made.putIfAbsent(new Key(kind, fresh.type(), fresh.operands()), fresh);
    if (known != null) {
      return known;
    }
    fresh.id = ++count;
    BasicBlock anchor =
        kind instanceof Instruction leaf
            ? leaf.block()
            : kind instanceof Loop loop ? loop.header() : null;
    for (Scev operand : fresh.operands()) {
      if (anchor == null
          || (operand.anchor != null && dominators.dominates(anchor, operand.anchor))) {
        anchor = operand.anchor;
      }
    }
    fresh.anchor = anchor;
    return fresh;
  }
}
