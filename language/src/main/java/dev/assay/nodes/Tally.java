package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Exact execution counts of one function. */
public final class Tally {
  /** One count, which a node holds on to. It is public for generated code. */
  public static final class Counter {
    public long value;
  }

  private record Transfer(BasicBlock from, BasicBlock to) {}

  private final @Nullable Counter[] blocks;
  private final Map<Transfer, Counter> edges = new HashMap<>();

  /** How many more times control went on from each instruction than it arrived there. */
  private final Map<Instruction, Long> corrections = new HashMap<>();

  Tally(Function function) {
    this.blocks = new Counter[function.blockIdLimit()];
  }

  Counter counter(BasicBlock block) {
    Counter counter = new Counter();
    blocks[block.id()] = counter;
    return counter;
  }

  Counter counter(BasicBlock from, BasicBlock to) {
    return edges.computeIfAbsent(new Transfer(from, to), _ -> new Counter());
  }

  @TruffleBoundary
  void correct(Instruction instruction, long change) {
    corrections.merge(instruction, change, Long::sum);
  }

  public long count(BasicBlock block) {
    Counter counter = block.id() < blocks.length ? blocks[block.id()] : null;
    return counter == null ? 0 : counter.value;
  }

  public long count(BasicBlock from, BasicBlock to) {
    Counter counter = edges.get(new Transfer(from, to));
    return counter == null ? 0 : counter.value;
  }

  /** The counts by block id, which then start again from zero. */
  public long[] takeBlockCounts() {
    long[] counts = new long[blocks.length];
    for (int i = 0; i < counts.length; i++) {
      Counter counter = blocks[i];
      if (counter != null) {
        counts[i] = counter.value;
        counter.value = 0;
      }
    }
    return counts;
  }

  /**
   * Gives each of the block's instructions with its count. A fault or an exception may leave the
   * later ones out.
   */
  public void forEach(BasicBlock block, ObjLongConsumer<Instruction> action) {
    long count = count(block);
    for (Instruction instruction : block) {
      action.accept(instruction, count);
      count += corrections.isEmpty() ? 0 : corrections.getOrDefault(instruction, 0L);
    }
  }
}
