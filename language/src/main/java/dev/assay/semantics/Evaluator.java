package dev.assay.semantics;

import dev.assay.arith.WideInt;
import dev.assay.ir.Alloca;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Fence;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Freeze;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.VaArg;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import org.jspecify.annotations.Nullable;

/** The full meaning of each instruction that neither calls nor transfers control. */
public final class Evaluator {
  private final Machine machine;
  private final Geometry geometry;

  public Evaluator(Machine machine) {
    this.machine = machine;
    this.geometry = machine.geometry();
  }

  /** The instruction as an operation on bits, if it is one. */
  public static @Nullable LaneOp laneOp(Instruction instruction) {
    int flags = instruction.flags();
    return switch (instruction) {
      case IntBinary binary -> new IntArithmetic(binary.op(), flags, binary.type());
      case FloatBinary binary -> new FloatArithmetic(binary.op(), flags, binary.type());
      case FloatNegate negate -> new FloatNegation(flags, negate.type());
      case IntCompare compare when compare.left().type().isIntOrIntVector() ->
          new IntComparison(compare.predicate(), flags, compare.left().type());
      case FloatCompare compare ->
          new FloatComparison(compare.predicate(), flags, compare.left().type());
      case Cast cast when Casts.isConversion(cast.op()) ->
          new Conversion(cast.op(), flags, cast.value().type(), cast.type());
      default -> null;
    };
  }

  /** The instruction as a function of its operands' values. */
  public Builtin bind(Instruction instruction) {
    LaneOp op = laneOp(instruction);
    if (op != null) {
      return operands -> Lifting.apply(machine, op, operands);
    }
    return switch (instruction) {
      case IntCompare compare -> {
        PointerComparison comparison = new PointerComparison(compare, geometry);
        yield operands ->
            Lifting.lanewise(operands, lane -> comparison.apply(machine, lane[0], lane[1]));
      }
      case Cast cast -> Casts.bind(machine, cast.op(), cast.value().type(), cast.type());
      case GetElementPtr gep -> bindAddress(gep);
      case Select select ->
          operands -> FlaggedValue.apply(machine, select, select(select.type(), operands));
      case Freeze freeze -> operands -> machine.choices().freeze(freeze.type(), operands[0]);
      case ExtractElement _ ->
          operands -> Elements.extract(machine, (Object[]) operands[0], operands[1]);
      case InsertElement _ ->
          operands -> Elements.insert(machine, (Object[]) operands[0], operands[1], operands[2]);
      case ShuffleVector shuffle ->
          operands ->
              Elements.shuffle(
                  machine,
                  (Object[]) operands[0],
                  (Object[]) operands[1],
                  shuffle.mask(),
                  geometry.count(shuffle.type()));
      case ExtractValue extract ->
          operands -> Elements.extractValue(operands[0], extract.indices());
      case InsertValue insert ->
          operands -> Elements.insertValue(operands[0], operands[1], insert.indices());
      case Alloca alloca -> operands -> allocate(alloca, operands[0]);
      case Load load -> {
        ValueContract contract = ValueContract.of(load);
        Transfer transfer = new Transfer(machine, load);
        yield operands -> contract.enforce(machine, transfer.load(address(operands[0])));
      }
      case Store store -> {
        Transfer transfer = new Transfer(machine, store);
        yield operands -> {
          transfer.store(address(operands[1]), operands[0]);
          return Values.VOID;
        };
      }
      case CompareExchange exchange -> {
        Atomics atomics = new Atomics(machine, exchange);
        yield operands -> atomics.compareExchange(address(operands[0]), operands[1], operands[2]);
      }
      case AtomicRmw update -> {
        Atomics atomics = new Atomics(machine, update);
        yield operands -> atomics.modify(update.operation(), address(operands[0]), operands[1]);
      }
      case Fence _ -> _ -> Values.VOID;
      case VaArg next -> operands -> new VarArgs(machine).next(address(operands[0]), next.type());
      default ->
          _ -> {
            throw Fault.unsupported("the " + instruction.opcode().keyword() + " instruction");
          };
    };
  }

  Builtin bindAddress(Gep gep) {
    AddressComputation computation = new AddressComputation(gep, geometry);
    return operands -> Lifting.apply(machine, computation, operands);
  }

  /** Whether the object is dead until {@code llvm.lifetime.start}. */
  public static boolean startsDead(Alloca alloca) {
    return alloca.users().stream()
        .anyMatch(
            user -> user instanceof Call call && call.intrinsic() == Intrinsic.LIFETIME_START);
  }

  /** Sizes too large for any object come out too large, without wrapping. */
  public static long sizeOf(Alloca alloca, WideInt count, Geometry geometry) {
    return count.limited(Integer.MAX_VALUE)
        * Math.min(geometry.allocSize(alloca.allocatedType()), Integer.MAX_VALUE);
  }

  private Pointer allocate(Alloca alloca, Object count) {
    int width = geometry.bits(alloca.count().type());
    long size =
        sizeOf(
            alloca,
            Values.bits(machine.choices().require(count, "the number of elements"), width),
            geometry);
    return machine
        .stack()
        .allocateListed(size, alloca.alignment(), alloca, startsDead(alloca))
        .start();
  }

  private Object select(Type type, Object[] operands) {
    return operands[0] instanceof Object[]
        ? Lifting.lanewise(
            operands, lane -> Selection.of(machine, type.scalar(), lane[0], lane[1], lane[2]))
        : Selection.of(machine, type, operands[0], operands[1], operands[2]);
  }

  private Pointer address(Object operand) {
    return operand instanceof Pointer pointer
        ? pointer
        : (Pointer) machine.choices().require(operand, "the address");
  }
}
