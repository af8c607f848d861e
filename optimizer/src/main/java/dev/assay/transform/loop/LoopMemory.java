package dev.assay.transform.loop;

import dev.assay.analysis.Aliasing;
import dev.assay.analysis.Effects;
import dev.assay.analysis.MemoryLocation;
import dev.assay.analysis.scev.LoopCode;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.flow.Loop;
import java.util.List;
import java.util.function.Predicate;

/** What a loop does to memory. */
final class LoopMemory {
  /** Questions to alias analysis for one loop, after which every answer is "it may". */
  private static final int MAX_QUERIES = 20_000;

  private final Aliasing aliasing;
  private final List<Instruction> accesses;
  private final List<Instruction> writers;
  private int queries;

  LoopMemory(Loop loop, Aliasing aliasing) {
    this.aliasing = aliasing;
    accesses =
        Lists.filter(LoopCode.of(loop), instruction -> Effects.of(instruction).touchesMemory());
    writers = Lists.filter(accesses, instruction -> Effects.of(instruction).writes());
  }

  Aliasing aliasing() {
    return aliasing;
  }

  /** The instructions that touched memory when this was made, and that still exist. */
  List<Instruction> accesses() {
    return Lists.filter(accesses, Instruction::isAttached);
  }

  /** Whether the loop cannot change what an instruction with invariant operands reads. */
  boolean leavesAlone(Instruction reader) {
    if (!Effects.of(reader).reads()) {
      return true;
    }
    if (reader instanceof Load load) {
      MemoryLocation location = MemoryLocation.of(load);
      return none(writers, writer -> aliasing.mayWrite(writer, location));
    }
    return none(writers, writer -> aliasing.mayConflict(writer, reader));
  }

  /** Whether alias analysis clears each of some instructions, within the limit on questions. */
  boolean none(List<Instruction> instructions, Predicate<Instruction> mayInterfere) {
    return Lists.noneMatch(
        instructions, instruction -> ++queries > MAX_QUERIES || mayInterfere.test(instruction));
  }
}
