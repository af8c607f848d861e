package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Value;
import dev.assay.ir.flow.LoopForest;
import dev.assay.target.ContextRule;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Predicts the machine code of a whole function: selection, then constants, copies, spills and
 * frame.
 */
final class FunctionLowering implements Bill {
  private final Ledger ledger;

  private final ConstantPlacement constants;
  private final SunkCode sinking;
  private final BitSet folded = new BitSet();
  private final BitSet calls = new BitSet();
  private Instruction current;

  private FunctionLowering(Function function, Machine machine, LoopForest loops) {

    this.ledger = new Ledger(function, machine);
    this.constants = new ConstantPlacement(ledger, loops);
    this.sinking = new SunkCode(function, loops);
    this.current = function.entry().first();
  }

  /** The terms of each block, by id. Unreachable blocks have none. */
  static Ledger of(Function function, Machine machine, boolean reducesStrength) {
    LoopForest loops = LoopForest.of(function);
    Inductions inductions = Inductions.of(loops, reducesStrength);
    FunctionLowering lowering = new FunctionLowering(function, machine, loops);
    lowering.select(
        loops.dominators().reversePostOrder(),
        new Selection(machine, inductions, BlockLayout.of(function, loops), lowering));
    LiveRanges ranges = new LiveRanges(function, loops, lowering.folded);
    RegisterAllocation allocation = new RegisterAllocation(machine, ranges, lowering.calls);
    allocation.chargeSpills(lowering.ledger);
    new PhiCopies(lowering.ledger, ranges, inductions).charge();
    new FrameCosts(lowering.ledger, ranges, allocation, lowering.calls).charge(function);
    new Predication(lowering.ledger, lowering.calls).apply(ranges.blocks());
    return lowering.ledger;
  }

  private void select(List<BasicBlock> blocks, Selection selection) {
    Selector selector = new Selector(selection);
    for (BasicBlock block : blocks) {
      for (Instruction instruction : block) {
        current = instruction;
        if (isEphemeral(instruction, 0)) {
          foldsIntoUsers();
        } else {
          selector.select(instruction);
        }
      }
    }
  }

  /** Whether a value is computed only to be assumed, or not used at all. */
  private static boolean isEphemeral(Instruction instruction, int depth) {
    boolean pure =
        instruction instanceof IntCompare
            || instruction instanceof IntBinary
            || instruction instanceof Cast
            || instruction instanceof GetElementPtr;
    if (!pure || depth > 3 || instruction.useCount() > 1) {
      return false;
    }
    Instruction user = instruction.onlyUser();
    return user != null
        && ((user instanceof Call call && call.intrinsic() == Intrinsic.ASSUME)
            || isEphemeral(user, depth + 1));
  }

  @Override
  public void add(@Nullable BasicBlock block, ContextRule rule, List<Charge> work) {
    ledger.add(block == null ? sinking.homeOf(current) : block, current, rule, work);
    for (Charge charge : work) {
      if (charge.isLibraryCall()) {
        callsOut();
        ledger.add(
            current.block(),
            current,
            ContextRule.FLOAT_LIBRARY,
            Charge.times(ledger.prices.copy(current.type()), charge.quantity(), charge.why()));
      }
    }
  }

  @Override
  public void needsRegister(Value operand) {
    if (operand instanceof Constant constant) {
      constants.use(constant, current);
    } else if (AddressSelector.isFrameAddress(operand)) {
      ledger.addOne(current.block(), current, ContextRule.ADDRESS_FRAME);
    }
  }

  @Override
  public void foldsIntoUsers() {
    folded.set(current.id());
  }

  @Override
  public void callsOut() {
    calls.set(current.id());
  }
}
