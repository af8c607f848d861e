package dev.assay.cost;

import dev.assay.ir.Alloca;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.Call;
import dev.assay.ir.CallBranch;
import dev.assay.ir.Cast;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.Constant;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Fence;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Freeze;
import dev.assay.ir.FuncletPad;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Invoke;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Store;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.VaArg;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;

/** Predicts what a back end's instruction selector makes of each instruction. */
final class Selector {
  private final Selection selection;
  private final ArithmeticSelector arithmetic;
  private final CastSelector casts;
  private final ConditionSelector conditions;
  private final AddressSelector addresses;
  private final MemorySelector memory;
  private final CallSelector calls;
  private final BranchSelector branches;
  private final VectorSelector vectors;

  Selector(Selection selection) {
    this.selection = selection;
    arithmetic = new ArithmeticSelector(selection);
    casts = new CastSelector(selection);
    conditions = new ConditionSelector(selection);
    addresses = new AddressSelector(selection);
    memory = new MemorySelector(selection);
    calls = new CallSelector(selection, memory);
    branches = new BranchSelector(selection);
    vectors = new VectorSelector(selection);
  }

  void select(Instruction instruction) {
    if (vectors.select(instruction)) {
      return;
    }
    OperationPrices prices = selection.prices;
    switch (instruction) {
      case IntBinary logic when logic.type().equals(Type.I1) -> conditions.logic(logic);
      case IntBinary shift when Selection.localUser(shift) == null && addresses.isScale(shift) -> {
        selection.charge(
            ContextRule.SHIFT_INTO_ADDRESS,
            prices.arithmetic(shift.opcode(), shift.type(), (Constant) shift.right()));
        selection.bill.foldsIntoUsers();
      }
      case IntBinary binary -> arithmetic.integer(binary);
      case FloatBinary _, FloatNegate _ -> arithmetic.floating(instruction);
      case IntCompare _, FloatCompare _ -> conditions.compare(instruction);
      case Select select -> conditions.select(select);
      case Cast cast -> casts.select(cast);
      case GetElementPtr gep -> addresses.select(gep);
      case Load load -> memory.load(load);
      case Store store -> memory.store(store);
      case Call call -> calls.select(call);
      case Invoke invoke -> calls.select(invoke);
      case CallBranch call -> calls.select(call);
      case Terminator terminator -> branches.select(terminator);
      case Alloca alloca -> {
        if (alloca.isAttached() && alloca.isStatic()) {
          selection.bill.foldsIntoUsers();
        } else {
          selection.charge(
              ContextRule.MEMORY_OTHER,
              Charge.times(prices.onWord(Operation.ADD), 4, "dynamic alloca"));
        }
      }
      case Fence _ -> selection.charge(ContextRule.MEMORY_OTHER, prices.of(Operation.FENCE));
      case CompareExchange _, AtomicRmw _ -> {
        selection.charge(ContextRule.MEMORY_OTHER, prices.of(Operation.ATOMIC));
        selection.registerOperands(instruction);
      }
      case VaArg _ ->
          selection.charge(
              ContextRule.MEMORY_OTHER,
              Charge.both(
                  Charge.times(prices.onWord(Operation.LOAD), 2, ""),
                  prices.onWord(Operation.STORE)));
      case InsertValue _ -> selection.bill.needsRegister(instruction.operand(1));
      case Phi _,
          Freeze _,
          ExtractValue _,
          LandingPad _,
          FuncletPad _,
          ExtractElement _,
          InsertElement _,
          ShuffleVector _ -> {}
    }
  }
}
