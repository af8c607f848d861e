package dev.assay.analysis.scev;

import com.carrotsearch.hppc.BitMixer;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.Loop;
import org.jspecify.annotations.Nullable;

/** Holds each expression of a function once, so that equal expressions are the same object. */
final class ExpressionTable {
  private final DominatorTree dominators;

  /** An open hash table that is at most half full. */
  private @Nullable Scev[] slots = new Scev[64];

  private int count;

  ExpressionTable(DominatorTree dominators) {
    this.dominators = dominators;
  }

  Scev constant(WideInt value) {
    int hash = (int) BitMixer.mix64(value.low() * 131 + value.width());
    for (int slot = first(hash); ; slot = first(slot + 1)) {
      Scev known = slots[slot];
      if (known == null) {
        return enter(new Scev.Const(value), hash, slot);
      }
      if (known.hash == hash
          && known instanceof Scev.Const constant
          && constant.value().equals(value)) {
        return known;
      }
    }
  }

  /** The expression that equals {@code fresh}, whose operands are in the table. */
  Scev intern(Scev fresh) {
    long mixed = fresh.operator.hashCode();
    for (Scev operand : fresh.inputs) {
      mixed = 961 * mixed + operand.id;
    }
    int hash = (int) BitMixer.mix64(mixed);
    for (int slot = first(hash); ; slot = first(slot + 1)) {
      Scev known = slots[slot];
      if (known == null) {
        fresh.anchor = anchorOf(fresh);
        return enter(fresh, hash, slot);
      }
      if (known.hash == hash && known.isSameOperationAs(fresh)) {
        return known;
      }
    }
  }

  private int first(int hash) {
    return hash & (slots.length - 1);
  }

  private Scev enter(Scev fresh, int hash, int slot) {
    fresh.id = ++count;
    fresh.hash = hash;
    slots[slot] = fresh;
    if (2 * count > slots.length) {
      grow();
    }
    return fresh;
  }

  private void grow() {
    @Nullable Scev[] old = slots;
    slots = new Scev[4 * old.length];
    for (Scev scev : old) {
      if (scev != null) {
        int slot = first(scev.hash);
        while (slots[slot] != null) {
          slot = first(slot + 1);
        }
        slots[slot] = scev;
      }
    }
  }

  private @Nullable BasicBlock anchorOf(Scev scev) {
    BasicBlock anchor =
        scev.operator instanceof Instruction leaf
            ? leaf.block()
            : scev.operator instanceof Loop loop ? loop.header() : null;
    for (Scev operand : scev.inputs) {
      if (anchor == null
          || (operand.anchor != null && dominators.dominates(anchor, operand.anchor))) {
        anchor = operand.anchor;
      }
    }
    return anchor;
  }
}
