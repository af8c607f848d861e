package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.List;

/** Scalars that a tree wants as the lanes of one vector, and how it would get them there. */
final class Pack {
  /** How a pack is made. */
  sealed interface Kind {}

  /**
   * From scalars, constants and lanes of other vectors. The operands are packs made to supply it.
   */
  record Gathered() implements Kind {}

  /**
   * By one load: the lanes are neighbours in memory, in order. Poison stands for one that is
   * skipped.
   *
   * @param loads the lanes themselves, or the aggregate that they are taken from
   */
  record Loaded(List<Load> loads) implements Kind {}

  /** By a phi, with an operand for each predecessor. */
  record Merged(List<BasicBlock> predecessors) implements Kind {}

  /**
   * By one action on the operands, or by two whose results are blended.
   *
   * @param forms how each lane is computed, with its operands in the order of the pack's
   * @param chained whether the action joins any number of operands, two at a time
   */
  record Computed(List<Form> forms, List<Action> actions, boolean chained) implements Kind {
    Computed(List<Form> forms, boolean chained) {
      this(forms, Lists.distinct(Lists.map(forms, Form::action)), chained);
    }

    int flagsOf(Action action) {
      int flags = -1;
      for (Form form : forms) {
        flags &= form.action().equals(action) ? form.flags() : -1;
      }
      return flags;
    }
  }

  private final List<Value> lanes;
  private final Kind kind;
  private final List<Instruction> members;
  private final List<Pack> operands = new ArrayList<>();
  private Instruction anchor;

  /** Its place among the packs of its tree, for side tables. */
  int index;

  /**
   * @param members the lanes that the vector would compute in their stead
   * @param anchor the last lane; for a gather, where it is first needed
   */
  Pack(List<Value> lanes, Kind kind, List<Instruction> members, Instruction anchor) {
    this.lanes = lanes;
    this.kind = kind;
    this.members = members;
    this.anchor = anchor;
  }

  /** The last of some instructions of one block. */
  static Instruction last(List<? extends Instruction> instructions) {
    Instruction last = instructions.getFirst();
    for (Instruction instruction : instructions) {
      last = last.comesBefore(instruction) ? instruction : last;
    }
    return last;
  }

  List<Value> lanes() {
    return lanes;
  }

  Kind kind() {
    return kind;
  }

  List<Instruction> members() {
    return members;
  }

  List<Pack> operands() {
    return operands;
  }

  Instruction anchor() {
    return anchor;
  }

  BasicBlock block() {
    return anchor.block();
  }

  boolean isGathered() {
    return kind instanceof Gathered;
  }

  /** A key for this in lanes of some width. */
  long at(int bits) {
    return ((long) index << Integer.SIZE) | bits;
  }

  VectorType type() {
    return new VectorType(lanes.getFirst().type(), lanes.size());
  }

  /** Notes another user of a gather in its block. */
  void neededAt(Instruction user) {
    anchor = user.comesBefore(anchor) ? user : anchor;
  }
}
