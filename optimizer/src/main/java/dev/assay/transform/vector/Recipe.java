package dev.assay.transform.vector;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instruction that a plan would add. One with an anchor is due where that instruction stands.
 * Any other is made for its first user in its block, or else at the end of that block.
 */
final class Recipe {
  private final Action action;
  private final Type type;
  private final BasicBlock block;
  private final List<Recipe> inputs;
  private int flags = Flags.NONE;
  private @Nullable Instruction anchor;
  private List<Instruction> members = List.of();
  private @Nullable Pack owner;

  /** Null until its plan finds that it needs this. */
  private @Nullable List<Recipe> users;

  Recipe(Action action, Type type, BasicBlock block, List<Recipe> inputs) {
    this.action = action;
    this.type = type;
    this.block = block;
    this.inputs = action instanceof Action.Merge ? new ArrayList<>(inputs) : List.copyOf(inputs);
  }

  static Recipe existing(Value value, BasicBlock block) {
    return new Recipe(new Action.Existing(value), value.type(), block, List.of());
  }

  /** Converts integers to lanes of that many bits, if they have not already. */
  Recipe resized(int bits, boolean signed, BasicBlock at) {
    int own = ((IntType) type.scalar()).bits();
    CastOp op = bits < own ? CastOp.TRUNC : signed ? CastOp.SEXT : CastOp.ZEXT;
    return own == bits
        ? this
        : new Recipe(new Action.Convert(op), type.withScalar(new IntType(bits)), at, List.of(this));
  }

  Recipe withFlags(int newFlags) {
    flags = newFlags;
    return this;
  }

  /** Anchors this. It takes over the members' accesses and traps, and their order among others. */
  Recipe at(Instruction newAnchor, List<? extends Instruction> newMembers) {
    anchor = newAnchor;
    members = List.copyOf(newMembers);
    return this;
  }

  /** Notes the pack that this is made for, unless one is noted already. */
  void madeFor(@Nullable Pack pack) {
    owner = owner == null ? pack : owner;
  }

  @Nullable Pack owner() {
    return owner;
  }

  /**
   * Notes a recipe that uses this, or with null that this is a result. Returns whether it was
   * needed by none before.
   */
  boolean neededBy(@Nullable Recipe user) {
    boolean first = users == null;
    if (users == null) {
      users = new ArrayList<>(1);
    }
    if (user != null) {
      users.add(user);
    }
    return first;
  }

  List<Recipe> users() {
    return users == null ? List.of() : users;
  }

  Action action() {
    return action;
  }

  Type type() {
    return type;
  }

  VectorType vectorType() {
    return (VectorType) type;
  }

  BasicBlock block() {
    return block;
  }

  /** Mutable for a phi, whose inputs may depend on it. */
  List<Recipe> inputs() {
    return inputs;
  }

  Recipe input(int index) {
    return inputs.get(index);
  }

  int flags() {
    return flags;
  }

  @Nullable Instruction anchor() {
    return anchor;
  }

  List<Instruction> members() {
    return members;
  }

  /** The value, if it exists already. */
  @Nullable Value value() {
    return action instanceof Action.Existing existing ? existing.value() : null;
  }
}
