package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each value needs a register, with the instructions numbered in reverse post-order. */
final class LiveRanges {
  /**
   * How many blocks all ranges together may cover. Past it, a range ends at the edges of its
   * blocks.
   */
  private static final int MAX_SEGMENTS = 2_000_000;

  private static final int MAX_FOLD_DEPTH = 6;
  private static final double ITERATIONS_PER_LOOP = 8;

  /** Keeps short ranges from being ranked by their length alone. */
  private static final int LENGTH_BIAS = 25;

  /**
   * The range of one value. It is live just after each position from a start up to before its end.
   */
  static final class Range {
    final LocalValue value;

    /** The instructions that read it; for a phi, the end of the incoming block. */
    final List<Instruction> readers = new ArrayList<>(2);

    /** Starts and ends, alternately. */
    int[] segments = {};

    /** Uses, weighted by loop depth, for each position covered: what a register for it saves. */
    double density;

    Range(LocalValue value) {
      this.value = value;
    }
  }

  private final Function function;
  private final LoopForest loops;
  private final BitSet folded;
  private final List<Instruction> instructions = new ArrayList<>();
  private final List<Range> ranges = new ArrayList<>();
  private final @Nullable Range[] byValue;
  private final int[] positions;
  private final int[] liveUntil;
  private int segmentsLeft = MAX_SEGMENTS;

  LiveRanges(Function function, LoopForest loops, BitSet folded) {
    this.function = function;
    this.loops = loops;
    this.folded = folded;
    byValue = new Range[function.valueIdLimit()];
    positions = new int[function.valueIdLimit()];
    liveUntil = new int[function.blockIdLimit()];
    Arrays.fill(liveUntil, -1);
    for (BasicBlock block : blocks()) {
      for (Instruction instruction : block) {
        positions[instruction.id()] = instructions.size();
        instructions.add(instruction);
      }
    }
    instructions.forEach(this::noteReads);
    ranges.forEach(this::cover);
  }

  List<BasicBlock> blocks() {
    return loops.dominators().reversePostOrder();
  }

  LoopForest loops() {
    return loops;
  }

  List<Instruction> instructions() {
    return instructions;
  }

  List<Range> ranges() {
    return ranges;
  }

  int position(Instruction instruction) {
    return positions[instruction.id()];
  }

  boolean isLiveAfter(Value value, Instruction point) {
    Range range = value instanceof LocalValue local ? byValue[local.id()] : null;
    if (range == null) {
      return false;
    }
    int low = 0;
    int high = range.segments.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (range.segments[middle] <= position(point)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low % 2 == 1;
  }

  private void noteReads(Instruction instruction) {
    if (folded.get(instruction.id()) || CallSelector.vanishes(instruction)) {
      return;
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      Instruction reader =
          instruction instanceof Phi phi ? phi.incomingBlock(i).last() : instruction;
      if (loops.dominators().isReachable(reader.block())) {
        noteRead(instruction.operand(i), reader, 0);
      }
    }
  }

  private void noteRead(Value operand, Instruction reader, int depth) {
    if (operand instanceof Instruction inner && folded.get(inner.id())) {
      for (int i = 0; depth < MAX_FOLD_DEPTH && i < inner.operandCount(); i++) {
        noteRead(inner.operand(i), reader, depth + 1);
      }
    } else if (operand instanceof LocalValue value) {
      Range range = byValue[value.id()];
      if (range == null) {
        range = new Range(value);
        byValue[value.id()] = range;
        ranges.add(range);
      }
      range.readers.add(reader);
    }
  }

  /** Walks up from each reader to the definition. */
  private void cover(Range range) {
    BasicBlock home =
        range.value instanceof Instruction definition ? definition.block() : function.entry();
    int defined =
        range.value instanceof Instruction definition
            ? position(definition instanceof Phi ? home.first() : definition)
            : 0;
    List<BasicBlock> covered = new ArrayList<>();
    double uses = frequency(home);
    for (Instruction reader : range.readers) {
      extend(reader.block(), position(reader), covered);
      uses += frequency(reader.block());
    }
    for (int i = 0; i < covered.size() && segmentsLeft > 0; i++) {
      if (covered.get(i) != home) {
        for (BasicBlock predecessor : covered.get(i).predecessors()) {
          segmentsLeft--;
          if (loops.dominators().isReachable(predecessor)) {
            extend(predecessor, position(predecessor.last()) + 1, covered);
          }
        }
      }
    }
    covered.sort(Comparator.comparingInt(block -> position(block.first())));
    range.segments = new int[2 * covered.size()];
    long length = 0;
    for (int i = 0; i < covered.size(); i++) {
      BasicBlock block = covered.get(i);
      range.segments[2 * i] = block == home ? defined : position(block.first());
      range.segments[2 * i + 1] = Math.max(range.segments[2 * i], liveUntil[block.id()]);
      length += range.segments[2 * i + 1] - range.segments[2 * i];
      liveUntil[block.id()] = -1;
    }
    range.density = uses / (double) (length + LENGTH_BIAS);
  }

  private void extend(BasicBlock block, int end, List<BasicBlock> covered) {
    if (liveUntil[block.id()] < 0) {
      covered.add(block);
    }
    liveUntil[block.id()] = Math.max(liveUntil[block.id()], end);
  }

  private double frequency(BasicBlock block) {
    return Math.pow(ITERATIONS_PER_LOOP, Math.min(loops.depth(block), 10));
  }
}
