package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** One operand slot of an instruction. It is on its value's use list if that value is local. */
public final class Use {
  private final Instruction user;
  private Value value;
  int index;
  @Nullable Use previous;
  @Nullable Use next;

  Use(Instruction user, int index, Value value) {
    this.user = user;
    this.index = index;
    this.value = value;
    if (value instanceof LocalValue local) {
      local.link(this);
    }
  }

  public Instruction user() {
    return user;
  }

  /** The place among the user's operands. */
  public int index() {
    return index;
  }

  public Value value() {
    return value;
  }

  /** The block in which the value is needed: for a phi, the one that it comes in from. */
  public BasicBlock block() {
    return user instanceof Phi phi ? phi.incomingBlock(index) : user.block();
  }

  /** The one place where an operand changes. */
  public void set(Value replacement) {
    release();
    value = replacement;
    if (replacement instanceof LocalValue local) {
      local.link(this);
    }
    user.changed();
  }

  void release() {
    if (value instanceof LocalValue local) {
      local.unlink(this);
    }
  }
}
