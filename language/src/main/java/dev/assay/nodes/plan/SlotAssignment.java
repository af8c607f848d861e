package dev.assay.nodes.plan;

import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Gives each value a frame slot that no value live at the same time has. Visiting definitions
 * before uses makes the greedy choice optimal in SSA form. Narrow values and references never share
 * a slot, so that Graal does not keep a stale reference alive.
 */
final class SlotAssignment {
  private final FunctionPlan plan;
  private final int[] slots;
  private final BitSet narrowPool = new BitSet();
  private final BitSet referencePool = new BitSet();
  private final BitSet occupied = new BitSet();

  /** By value id: the block in which {@code lastUses} holds for it, and its last use there. */
  private final BasicBlock[] usedIn;

  private final int[] lastUses;
  private int count;

  SlotAssignment(FunctionPlan plan, Function function) {
    this.plan = plan;
    this.slots = new int[function.valueIdLimit()];
    this.usedIn = new BasicBlock[slots.length];
    this.lastUses = new int[slots.length];
    Arrays.fill(slots, -1);
    function.arguments().forEach(this::define);
    plan.blocks().forEach(this::visit);
  }

  int count() {
    return count;
  }

  int of(LocalValue value) {
    return slots[value.id()];
  }

  private void visit(BasicBlock block) {
    Statements statements = plan.statements();
    occupied.clear();
    for (LocalValue value : plan.liveIn(block)) {
      occupied.set(of(value));
    }
    List<LocalValue> read = findLastUses(block);
    block.phis().forEach(this::define);
    int next = 0;
    for (Instruction root : block) {
      if (root instanceof Phi || !statements.hasSlot(root)) {
        continue;
      }
      // A statement reads all its inputs before it writes, so it may reuse their slots.
      for (;
          next < read.size() && lastUses[read.get(next).id()] <= statements.position(root);
          next++) {
        occupied.clear(of(read.get(next)));
      }
      if (!root.type().isVoid()) {
        define(root);
        occupied.set(of(root), usedIn[root.id()] == block);
      }
    }
  }

  /**
   * Gives the values that the block's statements read from slots, in the order of their last uses.
   */
  private List<LocalValue> findLastUses(BasicBlock block) {
    Statements statements = plan.statements();
    List<LocalValue> read = new ArrayList<>();
    for (Instruction instruction = block.firstNonPhi();
        instruction != null;
        instruction = instruction.next()) {
      for (Value input : statements.inputs(instruction)) {
        if (input instanceof LocalValue local
            && statements.hasSlot(local)
            && usedIn[local.id()] != block) {
          read.add(local);
        }
        noteUse(input, block, statements.position(statements.rootOf(instruction)));
      }
    }
    for (BasicBlock successor : Liveness.distinctSuccessors(block)) {
      for (LocalValue value : plan.liveIn(successor)) {
        noteUse(value, block, Integer.MAX_VALUE);
      }
    }
    Liveness.forEachPhiInput(block, value -> noteUse(value, block, Integer.MAX_VALUE));
    read.sort(Comparator.comparingInt(value -> lastUses[value.id()]));
    return read;
  }

  private void noteUse(Value value, BasicBlock block, int position) {
    if (value instanceof LocalValue local) {
      lastUses[local.id()] =
          usedIn[local.id()] == block ? Math.max(position, lastUses[local.id()]) : position;
      usedIn[local.id()] = block;
    }
  }

  private void define(LocalValue value) {
    if (value instanceof Alloca alloca && alloca.isStatic()) {
      // A variable has many definitions, and a fixed object is needed to release it.
      slots[value.id()] = count++;
      return;
    }
    BitSet pool = plan.shapeOf(value) == Shape.NARROW ? narrowPool : referencePool;
    int slot = preferred(value, pool);
    for (int next = pool.nextSetBit(0); slot < 0 && next >= 0; next = pool.nextSetBit(next + 1)) {
      slot = occupied.get(next) ? -1 : next;
    }
    slots[value.id()] = slot < 0 ? count++ : slot;
    pool.set(of(value));
    occupied.set(of(value));
  }

  /** The free slot of a value that a phi joins this one to, which saves a move. */
  private int preferred(LocalValue value, BitSet pool) {
    for (Value other : value instanceof Phi phi ? phi.operands() : value.users()) {
      int slot =
          other instanceof LocalValue local && (value instanceof Phi || other instanceof Phi)
              ? of(local)
              : -1;
      if (slot >= 0 && pool.get(slot) && !occupied.get(slot)) {
        return slot;
      }
    }
    return -1;
  }
}
