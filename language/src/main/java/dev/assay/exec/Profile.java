package dev.assay.exec;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
import dev.assay.nodes.LoadedProgram;
import dev.assay.nodes.Tally;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * Exact counts of all that an {@link Executor} has run so far, if it was asked to count. Functions
 * here are the bodies that ran.
 */
public final class Profile {
  private final LoadedProgram program;

  Profile(LoadedProgram program) {
    this.program = program;
  }

  /** In the order of their first calls. */
  public List<Function> functions() {
    return program.bodies().stream().filter(function -> calls(function) > 0).toList();
  }

  public long calls(Function function) {
    return count(function.entry());
  }

  public long count(BasicBlock block) {
    Tally tally = program.tallyOf(block.function());
    return tally == null ? 0 : tally.count(block);
  }

  /**
   * One function's counts by block id, for a caller that wants them run by run: they start again
   * from zero.
   */
  public long[] takeBlockCounts(Function function) {
    Tally tally = program.tallyOf(function);
    return tally == null ? new long[function.blockIdLimit()] : tally.takeBlockCounts();
  }

  /** How often control went straight from one block to the other. */
  public long count(BasicBlock from, BasicBlock to) {
    Tally tally = program.tallyOf(from.function());
    return tally == null ? 0 : tally.count(from, to);
  }

  /**
   * Gives each instruction of the blocks that ran with its count, phis and terminators included.
   */
  public void forEach(Function function, ObjLongConsumer<Instruction> action) {
    Tally tally = program.tallyOf(function);
    for (BasicBlock block : function.blocks()) {
      if (tally != null && tally.count(block) > 0) {
        tally.forEach(block, action);
      }
    }
  }

  /** The function's own instructions, over all its calls. */
  public long instructions(Function function) {
    long[] total = {0};
    forEach(function, (_, count) -> total[0] += count);
    return total[0];
  }

  public long instructions() {
    return program.bodies().stream().mapToLong(this::instructions).sum();
  }

  public Map<Opcode, Long> byOpcode(Function function) {
    Map<Opcode, Long> counts = new EnumMap<>(Opcode.class);
    forEach(function, (instruction, count) -> counts.merge(instruction.opcode(), count, Long::sum));
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  public Map<Opcode, Long> byOpcode() {
    Map<Opcode, Long> counts = new EnumMap<>(Opcode.class);
    functions()
        .forEach(
            function ->
                byOpcode(function)
                    .forEach((opcode, count) -> counts.merge(opcode, count, Long::sum)));
    return counts;
  }
}
