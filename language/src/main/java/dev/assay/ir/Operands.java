package dev.assay.ir;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;

/** A live, read-only view of some of an instruction's operands. */
final class Operands extends AbstractList<Value> implements RandomAccess {
  private final Instruction user;
  private final int from;
  private final int size;

  Operands(Instruction user, int from, int to) {
    this.user = user;
    this.from = from;
    size = to - from;
  }

  @Override
  public Value get(int index) {
    return user.operand(from + Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }

  /** The inherited iterator is shared with every other list, so the JIT cannot see through it. */
  @Override
  public Iterator<Value> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < size;
      }

      @Override
      public Value next() {
        if (next == size) {
          throw new NoSuchElementException();
        }
        return user.operand(from + next++);
      }
    };
  }

  @Override
  public void forEach(Consumer<? super Value> action) {
    for (Value operand : this) {
      action.accept(operand);
    }
  }

  @Override
  public Object[] toArray() {
    Object[] values = new Object[size];
    for (int i = 0; i < size; i++) {
      values[i] = user.operand(from + i);
    }
    return values;
  }
}
