package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Jump;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.flow.Loop;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.RegisterClass;
import dev.assay.target.Setting;
import dev.assay.target.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Guesses which values are spilled. The densest ranges get registers first, and a range gets one if
 * there is room at every position that it covers. Across a call, only saved registers count.
 */
final class RegisterAllocation {
  /** The occupancy of one register file. */
  private static final class Bank {
    final int registers;
    final int saved;
    final int[] used;
    int savedUsed;

    Bank(int registers, int saved, int positions) {
      this.registers = registers;
      this.saved = Math.min(saved, registers);
      this.used = new int[positions];
    }
  }

  private static final int FEW_SPILLS = 3;

  private final Machine machine;
  private final LiveRanges ranges;
  private final BitSet callPositions = new BitSet();
  private final Bank integers;
  private final Bank floats;
  private final List<LiveRanges.Range> spilled = new ArrayList<>();
  private final BitSet keptAcrossCalls = new BitSet();

  RegisterAllocation(Machine machine, LiveRanges ranges, BitSet calls) {
    this.machine = machine;
    this.ranges = ranges;
    Target target = machine.target();
    int positions = ranges.instructions().size();
    integers =
        new Bank(
            target.get(Setting.INTEGER_REGISTERS),
            target.get(Setting.SAVED_INTEGER_REGISTERS),
            positions);
    floats =
        new Bank(
            target.get(Setting.FLOAT_REGISTERS),
            target.get(Setting.SAVED_FLOAT_REGISTERS),
            positions);
    for (int position = 0; position < positions; position++) {
      callPositions.set(position, calls.get(ranges.instructions().get(position).id()));
    }
    List<LiveRanges.Range> byDensity = new ArrayList<>(ranges.ranges());
    byDensity.sort(Comparator.comparingDouble(range -> -range.density));
    byDensity.forEach(this::allocate);
  }

  private void allocate(LiveRanges.Range range) {
    Legalization legal = machine.legalize(range.value.type());
    Bank bank = legal.part().registerClass() == RegisterClass.INTEGER ? integers : floats;
    int parts = legal.parts();
    int own =
        range.value instanceof Instruction definition && !(definition instanceof Phi)
            ? ranges.position(definition)
            : -1;
    int savedUsed = bank.savedUsed;
    boolean crossesCall = false;
    for (int i = 0; i < range.segments.length; i += 2) {
      for (int position = range.segments[i]; position < range.segments[i + 1]; position++) {
        boolean call = callPositions.get(position);
        if (call && position == own) {
          continue;
        }
        if (parts > (call ? bank.saved : bank.registers) - bank.used[position]) {
          spilled.add(range);
          return;
        }
        crossesCall |= call;
        savedUsed =
            Math.max(
                savedUsed, bank.used[position] + parts - (call ? 0 : bank.registers - bank.saved));
      }
    }
    for (int i = 0; i < range.segments.length; i += 2) {
      for (int position = range.segments[i]; position < range.segments[i + 1]; position++) {
        bank.used[position] += position == own && callPositions.get(position) ? 0 : parts;
      }
    }
    bank.savedUsed = savedUsed;
    keptAcrossCalls.set(range.value.id(), crossesCall);
  }

  /** How many registers the function must save for its caller. */
  int savedRegisters(RegisterClass registers) {
    return (registers == RegisterClass.INTEGER ? integers : floats).savedUsed;
  }

  boolean isKeptAcrossCalls(LocalValue value) {
    return keptAcrossCalls.get(value.id());
  }

  boolean hasSpills() {
    return !spilled.isEmpty();
  }

  /** How many spilled values are live after each position. */
  private int[] excess() {
    int[] excess = new int[ranges.instructions().size() + 1];
    for (LiveRanges.Range range : spilled) {
      for (int i = 0; i < range.segments.length; i++) {
        excess[range.segments[i]] += i % 2 == 0 ? 1 : -1;
      }
    }
    for (int i = 1; i < excess.length; i++) {
      excess[i] += excess[i - 1];
    }
    return excess;
  }

  void chargeSpills(Ledger ledger) {
    int[] excess = excess();
    for (LiveRanges.Range range : spilled) {
      Type type = range.value.type();
      boolean integer = machine.legalize(type).part().registerClass() == RegisterClass.INTEGER;
      Instruction definition =
          range.value instanceof Instruction instruction
              ? instruction
              : ranges.instructions().getFirst();
      ContextRule store =
          definition == range.value && definition instanceof Phi
              ? ContextRule.SPILL_PHI
              : integer ? ContextRule.SPILL_STORE : ContextRule.SPILL_FLOAT_STORE;
      ledger.add(definition.block(), definition, store, ledger.prices.of(Operation.STORE, type));
      Instruction previous = definition;
      for (Instruction reader : range.readers) {
        boolean again =
            reader.block() == previous.block()
                && Math.abs(ranges.position(reader) - ranges.position(previous)) < Selection.WINDOW;
        ContextRule reload =
            again
                ? ContextRule.SPILL_RELOAD_AGAIN
                : !integer
                    ? ContextRule.SPILL_FLOAT_RELOAD
                    : reloadRule(reader, excess[ranges.position(reader)]);
        ledger.add(reader.block(), reader, reload, ledger.prices.of(Operation.LOAD, type));
        previous = reader;
      }
    }
    // Where nearly every register is taken, splitting ranges moves values about.
    for (BasicBlock block : ranges.blocks()) {
      if (integers.used[ranges.position(block.last())] >= integers.registers - 1) {
        boolean crossesLoops =
            block.successors().stream()
                .anyMatch(next -> ranges.loops().loopOf(next) != ranges.loops().loopOf(block));
        ledger.addOne(
            block,
            block.last(),
            crossesLoops && block.last() instanceof Jump
                ? ContextRule.SPILL_AT_LOOP_EDGE
                : ContextRule.SPILL_SHUFFLE);
      }
    }
  }

  /** A range is split, so that it has a register wherever there is room or it is worth the most. */
  private ContextRule reloadRule(Instruction reader, int excess) {
    Loop loop = ranges.loops().loopOf(reader.block());
    if (loop != null && loop.isInnermost()) {
      return integers.used[ranges.position(reader)] >= integers.registers - 1
          ? ContextRule.SPILL_RELOAD_IN_FULL_LOOP
          : ContextRule.SPILL_RELOAD_IN_LOOP;
    }
    return excess > FEW_SPILLS ? ContextRule.SPILL_RELOAD : ContextRule.SPILL_RELOAD_OF_FEW;
  }
}
