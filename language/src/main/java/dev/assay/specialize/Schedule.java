package dev.assay.specialize;

import dev.assay.specialize.Block.Move;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds what of a flow is needed, and which results can stay on the JVM's stack. */
final class Schedule {
  /** The blocks to emit, in order. */
  final List<Block> blocks;

  private final Map<Block, Block> forwarded = new HashMap<>();
  private int writesAfter;

  Schedule(Flow flow) {
    List<Block> all = flow.blocks();
    all.reversed().forEach(this::prune);
    Set<Block> reached = new HashSet<>();
    List<Block> pending = new ArrayList<>(List.of(all.getFirst()));
    while (!pending.isEmpty()) {
      Block block = pending.removeLast();
      if (reached.add(block)) {
        block.end().targets().forEach(target -> pending.add(destination(target)));
        for (Operation operation : block.operations) {
          if (operation.handler != null) {
            pending.add(destination(operation.handler));
          }
        }
      }
    }
    this.blocks = all.stream().filter(reached::contains).toList();
  }

  /** The first block from this one on that does anything. */
  Block destination(Block block) {
    return forwarded.getOrDefault(block, block);
  }

  /** Going backwards, all users of a term have been seen when it is reached. */
  private void prune(Block block) {
    if (block.end() instanceof Block.Jump(Block target, List<Move> moves)) {
      List<Move> needed = new ArrayList<>(0);
      for (Move move : moves) {
        if ((move.target().lasting || move.target().uses > 0)
            && !move.target().equals(move.value())) {
          needed.add(move);
          use(move.value(), writesAfter);
        }
      }
      block.jump(target, needed);
    }
    block.end().operands().forEach(operand -> use(operand, writesAfter));
    for (Operation operation : block.operations.reversed()) {
      boolean writes = operation.effect == Operation.Effect.WRITES;
      operation.deferred =
          operation.uses == 1
              && (operation.effect == Operation.Effect.NONE
                  || (!writes && operation.writesAfter == writesAfter));
      writesAfter += writes ? 1 : 0;
      if (writes || operation.uses > 0) {
        int place = operation.deferred ? operation.writesAfter : writesAfter;
        operation.inputs.forEach(input -> use(input, place));
      }
    }
    block.operations.removeIf(
        operation ->
            operation.deferred
                || (operation.uses == 0 && operation.effect != Operation.Effect.WRITES));
    if (block.operations.isEmpty()
        && block.end() instanceof Block.Jump(Block target, List<Move> moves)
        && moves.isEmpty()) {
      forwarded.put(block, destination(target));
    }
  }

  private static void use(Term term, int writesAfterUser) {
    if (term instanceof Operation operation) {
      operation.uses++;
      operation.writesAfter = writesAfterUser;
    } else if (term instanceof Variable variable) {
      variable.uses++;
    } else if (term instanceof Bits bits) {
      use(bits.source(), writesAfterUser);
    } else if (term instanceof Virtual virtual) {
      virtual.parts().forEach(part -> use(part, writesAfterUser));
    }
  }
}
