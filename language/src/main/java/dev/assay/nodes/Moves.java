package dev.assay.nodes;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Fault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an edge does to the frame. Phis assign in parallel, so the moves are ordered, and a cycle
 * goes through a scratch slot.
 */
final class Moves {
  /** From a slot, or with a negative {@code source} from a constant as the slot would hold it. */
  private record Move(Slot target, int source, @Nullable Object constant) {}

  /** Pairs of source and target slots, in order. */
  @CompilationFinal(dimensions = 1)
  private final int[] copies;

  /**
   * The targets that compiled code must give an object of their own, then those that get constants.
   */
  @CompilationFinal(dimensions = 1)
  private final Move[] finishes;

  private final int firstConstant;

  /** The slots that die on the edge. Graal would otherwise merge their values at each join. */
  @CompilationFinal(dimensions = 1)
  private final int[] dead;

  Moves(Scope scope, BasicBlock from, BasicBlock to) {
    Map<Integer, Move> pending = new LinkedHashMap<>();
    List<Move> constants = new ArrayList<>();
    for (Phi phi : to.phis()) {
      Slot target = scope.slot(phi);
      Value value = phi.valueFrom(from);
      if (!(value instanceof LocalValue local)) {
        constants.add(new Move(target, -1, target.held(evaluate(scope, (Constant) value, phi))));
      } else if (scope.plan.slotOf(local) != target.index()) {
        pending.put(target.index(), new Move(target, scope.plan.slotOf(local), null));
      }
    }
    List<Move> finishing = new ArrayList<>();
    for (Move move : pending.values()) {
      if (move.target().shape() == Shape.LANES || move.target().shape() == Shape.WIDE) {
        move.target().lose();
        finishing.add(move);
      }
    }
    List<Move> ordered = order(scope.plan, pending);
    this.copies = new int[2 * ordered.size()];
    Arrays.setAll(
        copies,
        i -> i % 2 == 0 ? ordered.get(i / 2).source() : ordered.get(i / 2).target().index());
    this.firstConstant = finishing.size();
    finishing.addAll(constants);
    this.finishes = finishing.toArray(Move[]::new);
    this.dead = scope.tier == Tier.GRAAL ? dying(scope.plan, from, to) : new int[0];
  }

  /** Whether the interpreter has anything to do. */
  boolean assigns() {
    return copies.length + finishes.length > 0;
  }

  @ExplodeLoop
  void apply(VirtualFrame frame) {
    for (int i = 0; i < copies.length; i += 2) {
      frame.copy(copies[i], copies[i + 1]);
    }
    for (int i = CompilerDirectives.inCompiledCode() ? 0 : firstConstant;
        i < finishes.length;
        i++) {
      Move move = finishes[i];
      Object constant = move.constant();
      if (constant == null) {
        move.target().move(frame, frame.getObject(move.target().index()));
      } else if (constant instanceof Long bits && move.target().shape() == Shape.NARROW) {
        frame.setLong(move.target().index(), bits);
      } else {
        move.target().move(frame, constant);
      }
    }
    if (CompilerDirectives.inCompiledCode()) {
      for (int slot : dead) {
        frame.clear(slot);
      }
    }
  }

  private static Object evaluate(Scope scope, Constant constant, Phi phi) {
    try {
      return scope.program.valueOf(constant);
    } catch (Fault fault) {
      throw fault.at(phi);
    }
  }

  /** {@code pending} holds the moves by their target. */
  private static List<Move> order(FunctionPlan plan, Map<Integer, Move> pending) {
    List<Move> ordered = new ArrayList<>();
    Map<Integer, Integer> readers = new HashMap<>();
    pending.values().forEach(move -> readers.merge(move.source(), 1, Integer::sum));
    for (int start : List.copyOf(pending.keySet())) {
      for (int slot = start; pending.containsKey(slot) && readers.getOrDefault(slot, 0) == 0; ) {
        Move move = requireNonNull(pending.remove(slot));
        ordered.add(move);
        readers.merge(move.source(), -1, Integer::sum);
        slot = move.source();
      }
    }
    // Only cycles are left.
    while (!pending.isEmpty()) {
      Move first = pending.values().iterator().next();
      int scratch =
          plan.slotOf(
              first.target().shape() == Shape.NARROW
                  ? FunctionPlan.Extra.NARROW_SCRATCH
                  : FunctionPlan.Extra.REFERENCE_SCRATCH);
      ordered.add(new Move(first.target().at(scratch), first.source(), null));
      pending.remove(first.target().index());
      for (Move move = pending.remove(first.source());
          move != null;
          move = pending.remove(move.source())) {
        ordered.add(move);
      }
      ordered.add(new Move(first.target(), scratch, null));
    }
    return ordered;
  }

  private static int[] dying(FunctionPlan plan, BasicBlock from, BasicBlock to) {
    BitSet slots = new BitSet();
    plan.liveIn(from).forEach(value -> slots.set(plan.slotOf(value), !plan.isFixedObject(value)));
    for (Instruction instruction : from) {
      LocalValue output = plan.statements().output(instruction);
      if (output != null && !plan.statements().isFolded(output) && !plan.isFixedObject(output)) {
        slots.set(plan.slotOf(output));
      }
    }
    if (to.phis().size() > 1) {
      slots.set(plan.slotOf(FunctionPlan.Extra.NARROW_SCRATCH));
      slots.set(plan.slotOf(FunctionPlan.Extra.REFERENCE_SCRATCH));
    }
    plan.stateAt(to).forEach(value -> slots.clear(plan.slotOf(value)));
    return slots.stream().toArray();
  }
}
