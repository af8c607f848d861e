package dev.assay.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * {@code phi}. It has one entry for each edge into its block; entry {@code i} is operand {@code i}.
 */
public final class Phi extends Instruction {
  private final List<BasicBlock> blocks = new ArrayList<>(2);

  public Phi(Type type) {
    super(Opcode.PHI, type);
  }

  public int incomingCount() {
    return blocks.size();
  }

  public Value incomingValue(int index) {
    return operand(index);
  }

  public BasicBlock incomingBlock(int index) {
    return blocks.get(index);
  }

  /** A live, read-only view. */
  public List<BasicBlock> incomingBlocks() {
    return Collections.unmodifiableList(blocks);
  }

  /** The first entry for a predecessor, or -1. */
  public int indexOf(BasicBlock predecessor) {
    return blocks.indexOf(predecessor);
  }

  public Value valueFrom(BasicBlock predecessor) {
    int index = indexOf(predecessor);
    if (index < 0) {
      throw new IllegalArgumentException("'" + this + "' has no entry for " + predecessor);
    }
    return operand(index);
  }

  public void addIncoming(Value value, BasicBlock predecessor) {
    blocks.add(predecessor);
    addOperand(value);
  }

  public void setIncomingBlock(int index, BasicBlock predecessor) {
    blocks.set(index, predecessor);
    changed();
  }

  /** Sets the value of every entry for {@code predecessor}. */
  public void setValueFrom(BasicBlock predecessor, Value value) {
    for (int i = 0; i < blocks.size(); i++) {
      if (blocks.get(i) == predecessor) {
        setOperand(i, value);
      }
    }
  }

  /** Changes every entry for {@code from}. */
  public void replaceIncomingBlock(BasicBlock from, BasicBlock to) {
    Collections.replaceAll(blocks, from, to);
    changed();
  }

  /** Removes an entry in constant time: the last entry takes its place, as in LLVM. */
  public void removeIncoming(int index) {
    int last = blocks.size() - 1;
    moveEntry(last, index);
    truncate(last);
  }

  /** Removes one entry for {@code predecessor}, if there is one. */
  public void removeIncoming(BasicBlock predecessor) {
    int index = indexOf(predecessor);
    if (index >= 0) {
      removeIncoming(index);
    }
  }

  /** Removes all entries whose block passes the test, and keeps the order of the rest. */
  public void removeIncomingIf(Predicate<BasicBlock> test) {
    int kept = 0;
    for (int i = 0; i < blocks.size(); i++) {
      if (!test.test(blocks.get(i))) {
        moveEntry(i, kept++);
      }
    }
    if (kept < blocks.size()) {
      truncate(kept);
    }
  }

  /**
   * The value of all entries other than this phi itself, or null if they differ or there is none.
   */
  public @Nullable Value commonValue() {
    Value common = null;
    for (Value value : operands()) {
      if (value != this) {
        if (common != null && !common.equals(value)) {
          return null;
        }
        common = value;
      }
    }
    return common;
  }

  private void moveEntry(int from, int to) {
    if (from != to) {
      blocks.set(to, blocks.get(from));
      setOperand(to, operand(from));
    }
  }

  private void truncate(int count) {
    blocks.subList(count, blocks.size()).clear();
    truncateOperands(count);
  }

  @Override
  public Object details() {
    return List.copyOf(blocks);
  }

  @Override
  Instruction withOperands(Value[] values) {
    Phi copy = new Phi(type());
    for (int i = 0; i < values.length; i++) {
      copy.addIncoming(values[i], blocks.get(i));
    }
    return copy;
  }
}
