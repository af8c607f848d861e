package dev.assay.nodes;

import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.nodes.bytecode.Resumption;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.plan.FunctionPlan;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the bytecode tier knows of a block: its size, its live slots, and the methods that begin in
 * it.
 */
final class Outline {
  private final BlockNode block;
  private final FunctionPlan plan;

  /** The root of each statement, then that of the ending. */
  private final List<Instruction> roots;

  private final int[] bytes;

  /** By statement, for a block that is too long for one generated method. */
  private final @Nullable HotCode[] parts;

  private @Nullable BitSet loopBlocks;
  private @Nullable List<BitSet> liveSlots;

  Outline(BlockNode block, List<Instruction> roots) {
    this.block = block;
    this.plan = block.scope.plan;
    this.roots = roots;
    this.bytes = roots.stream().mapToInt(plan.statements()::bytes).toArray();
    this.parts = new HotCode[roots.size()];
  }

  /**
   * The generated method that begins at the statement, whether or not it exists yet. There is none
   * where all that is left is to leave the function.
   */
  @Nullable HotCode regionAt(int statement) {
    if (statement == Resumption.BEFORE_BLOCK) {
      if (block.hot == null) {
        block.hot = new RegionUnit.Entry(block, statement);
      }
      return block.hot;
    }
    if (parts[statement] == null
        && (statement < block.statementCount() || block.edges.length > 0)) {
      parts[statement] = new RegionUnit.Entry(block, statement);
    }
    return parts[statement];
  }

  BitSet loopBlocks() {
    if (loopBlocks == null) {
      loopBlocks = plan.loopOf(block.block);
    }
    return loopBlocks;
  }

  /** An estimate of the bytecode for a statement or the ending. */
  int bytes(int statement) {
    return bytes[statement];
  }

  int bytes() {
    return IntStream.of(bytes).sum();
  }

  /** The slots that are live before a statement or the ending. */
  BitSet liveSlots(int statement) {
    if (liveSlots == null) {
      liveSlots = plan.liveSlots(block.block, roots);
    }
    return liveSlots.get(statement);
  }

  /** The values in those slots. */
  List<LocalValue> liveValues(int statement) {
    BitSet live = liveSlots(statement);
    return plan.valuesBefore(roots.get(statement)).stream()
        .filter(value -> live.get(plan.slotOf(value)))
        .toList();
  }

  /** The roots of the statements in the range, in which the ending counts as the last. */
  List<Instruction> roots(int from, int to) {
    return roots.subList(from, to);
  }

  /** The slot that the statement or the ending sets. */
  @Nullable Slot output(int statement) {
    return block.scope.output(roots.get(statement));
  }
}
