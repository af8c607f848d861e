package dev.assay.cost;

import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Jump;
import dev.assay.ir.Return;
import dev.assay.ir.Store;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.RegisterClass;
import dev.assay.target.Setting;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Charges for the prologue and epilogue, and for moving values out of the way of calls. */
final class FrameCosts {
  /** Beyond this many bytes, offsets into the frame stop fitting an instruction on most targets. */
  private static final long LARGE_FRAME = 2048;

  /** After wider vectors, some processors must clear their upper halves before other code runs. */
  private static final int NARROW_VECTOR_BITS = 128;

  private static final int FLOAT_ARGUMENT_REGISTERS = 8;

  private final Ledger ledger;
  private final OperationPrices prices;
  private final LiveRanges ranges;
  private final RegisterAllocation allocation;
  private final BitSet calls;

  FrameCosts(Ledger ledger, LiveRanges ranges, RegisterAllocation allocation, BitSet calls) {
    this.ledger = ledger;
    this.prices = ledger.prices;
    this.ranges = ranges;
    this.allocation = allocation;
    this.calls = calls;
  }

  void charge(Function function) {
    Instruction start = function.entry().first();
    long stackBytes = 0;
    boolean wideVectors = false;
    List<Instruction> exits = new ArrayList<>();
    for (Instruction instruction : ranges.instructions()) {
      if (instruction instanceof Alloca alloca) {
        stackBytes +=
            Math.clamp(alloca.size(ledger.machine.layout()).orElse(LARGE_FRAME), 1, LARGE_FRAME);
      }
      if (instruction instanceof Return
          || (instruction instanceof Jump jump
              && CallSelector.followsTailCall(jump, ledger.machine))) {
        exits.add(instruction);
      }
      if (instruction instanceof Call call && call.intrinsic() == Intrinsic.VA_START) {
        saveVariadicArguments(function, start);
      }
      wideVectors |=
          ledger
                  .machine
                  .legalize(
                      instruction instanceof Store store ? store.accessType() : instruction.type())
                  .part()
                  .totalBits()
              > NARROW_VECTOR_BITS;
      if (wideVectors && (instruction instanceof Return || calls.get(instruction.id()))) {
        ledger.addOne(
            instruction.block(),
            instruction,
            instruction instanceof Return
                ? ContextRule.VECTOR_CLEAR_AT_RETURN
                : ContextRule.VECTOR_CLEAR_AT_CALL);
        wideVectors = instruction instanceof Return;
      }
      if (calls.get(instruction.id()) && instruction.hasUses() && instruction instanceof CallSite) {
        ledger.add(
            instruction.block(),
            instruction,
            allocation.isKeptAcrossCalls(instruction)
                ? ContextRule.CALL_RESULT_KEPT
                : ContextRule.CALL_RESULT,
            prices.copy(instruction.type()));
      }
    }
    parameters(function, start);
    boolean deferred = leavesEarly(function.entry());
    side(function, start, Operation.STORE, deferred, stackBytes);
    for (Instruction exit : exits) {
      side(function, exit, Operation.LOAD, deferred, stackBytes);
    }
    for (Instruction exit : exits) {
      // A short exit block is copied into the blocks that jump to it.
      for (BasicBlock from :
          exit.block().size() <= 2 ? exit.block().predecessors() : List.<BasicBlock>of()) {
        if (calls.isEmpty() && from.last() instanceof Jump) {
          ledger.addOne(from, exit, ContextRule.FRAME_EXIT_COPY);
        }
      }
    }
  }

  private void saveVariadicArguments(Function function, Instruction start) {
    int unnamed =
        Math.max(
            0,
            ledger.machine.target().get(Setting.ARGUMENT_REGISTERS) - function.arguments().size());
    List<Charge> store = prices.onWord(Operation.STORE);
    ledger.add(
        start.block(),
        start,
        ContextRule.PARAMETER_VARIADIC,
        Charge.times(store, unnamed, "registers"));
    ledger.add(
        start.block(),
        start,
        ContextRule.PARAMETER_VARIADIC_FLOAT,
        Charge.times(store, FLOAT_ARGUMENT_REGISTERS, "registers"));
  }

  private void parameters(Function function, Instruction start) {
    int used = 0;
    for (Argument parameter : function.arguments()) {
      Legalization legal = ledger.machine.legalize(parameter.type());
      used += legal.part().registerClass() == RegisterClass.INTEGER ? legal.parts() : 0;
      if (used > ledger.machine.target().get(Setting.ARGUMENT_REGISTERS)
          && legal.part().registerClass() == RegisterClass.INTEGER
          && parameter.hasUses()) {
        ledger.add(
            start.block(),
            start,
            ContextRule.PARAMETER_STACK,
            prices.of(Operation.LOAD, parameter.type()));
      } else if (allocation.isKeptAcrossCalls(parameter)) {
        ledger.add(start.block(), start, ContextRule.PARAMETER_KEPT, prices.copy(parameter.type()));
      } else if (parameter.hasUses()
          && (!calls.isEmpty() || (parameter.index() == 0 && function.returnType().isSized()))) {
        ledger.add(
            start.block(),
            start,
            calls.isEmpty()
                ? ContextRule.PARAMETER_IN_RESULT_REGISTER
                : ContextRule.PARAMETER_MOVED,
            prices.copy(parameter.type()));
      }
    }
  }

  /** Whether the entry can return at once, so that the prologue may be put off. */
  private boolean leavesEarly(BasicBlock entry) {
    return entry.last() instanceof Branch
        && entry.instructions().stream()
            .noneMatch(instruction -> calls.get(instruction.id()) || instruction instanceof Alloca)
        && entry.successors().stream().anyMatch(next -> next.firstNonPhi() instanceof Return);
  }

  /** A prologue, which stores registers, or an epilogue, which loads them. */
  private void side(
      Function function, Instruction at, Operation transfer, boolean deferred, long stackBytes) {
    BasicBlock block = at.block();
    int integers = allocation.savedRegisters(RegisterClass.INTEGER);
    int floats = allocation.savedRegisters(RegisterClass.FLOAT);
    boolean stack = stackBytes > 0 || allocation.hasSpills();
    boolean prologue = transfer == Operation.STORE;
    ledger.add(
        block,
        at,
        deferred
            ? ContextRule.FRAME_SAVE_DEFERRED
            : prologue
                ? ContextRule.FRAME_SAVE
                : at instanceof Return
                    ? ContextRule.FRAME_RESTORE
                    : ContextRule.FRAME_RESTORE_FOR_TAIL_CALL,
        Charge.times(prices.onWord(transfer), integers, "registers"));
    ledger.add(
        block,
        at,
        ContextRule.FRAME_SAVE_FLOAT,
        Charge.times(prices.onWord(transfer), floats, "registers"));
    if (!calls.isEmpty()) {
      ledger.add(
          block,
          at,
          prologue ? ContextRule.FRAME_CALLS : ContextRule.FRAME_CALLS_RESTORE,
          prices.onWord(transfer));
    }
    if (!stack && (!calls.isEmpty() || integers > 0)) {
      ledger.addOne(
          block,
          at,
          integers % 2 == 0 ? ContextRule.FRAME_EVEN_SAVES : ContextRule.FRAME_ODD_SAVES);
    }
    if (!calls.isEmpty() || integers > 0) {
      ledger.addOne(block, at, ContextRule.FRAME_SAVES);
    }
    if (stack) {
      ledger.addOne(block, at, ContextRule.FRAME_STACK);
    }
    if (stackBytes >= LARGE_FRAME) {
      ledger.addOne(block, at, ContextRule.FRAME_LARGE);
    }
    String framePointer = function.attributes().function().text("frame-pointer");
    if ("all".equals(framePointer)
        || (framePointer != null && framePointer.startsWith("non-leaf") && !calls.isEmpty())) {
      ledger.addOne(block, at, ContextRule.FRAME_POINTER);
    }
  }
}
