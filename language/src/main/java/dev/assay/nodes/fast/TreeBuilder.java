package dev.assay.nodes.fast;

import com.oracle.truffle.api.nodes.ControlFlowException;
import dev.assay.arith.CastOp;
import dev.assay.builtins.Intrinsics;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Freeze;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.LocalValue;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Select;
import dev.assay.ir.Store;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.Shape;
import dev.assay.nodes.plan.Statements;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Memory;
import dev.assay.semantics.Evaluator;
import dev.assay.semantics.FlaggedValue;
import dev.assay.semantics.IntComparison;
import dev.assay.semantics.LaneOp;
import dev.assay.semantics.PointerComparison;
import dev.assay.semantics.ValueContract;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the fast form of one function's statements. */
public final class TreeBuilder {
  /** Some part of the statement has no fast form. */
  static final class NoFastForm extends ControlFlowException {
    private static final long serialVersionUID = 1L;
  }

  final Machine machine;
  final Geometry geometry;
  final FunctionPlan plan;
  private final @Nullable ComparisonListener comparisons;
  private final DemandedLanes demanded;
  private final PointerTrees pointers = new PointerTrees(this);
  private final VectorTrees vectors = new VectorTrees(this);

  public TreeBuilder(Machine machine, FunctionPlan plan, @Nullable ComparisonListener comparisons) {
    this.machine = machine;
    this.geometry = machine.geometry();
    this.plan = plan;
    this.demanded = new DemandedLanes(geometry);
    this.comparisons = comparisons;
  }

  /** The statement's tree, if it has one. That of a branch or switch gives its condition. */
  public @Nullable FastNode build(Instruction root) {
    try {
      return switch (root) {
        case Terminator _ -> narrow(root.operand(0));
        case Store store when plan.variables().contains(store.pointer()) -> tree(store.value());
        case Store store -> store(store);
        case Call call when call.intrinsic() == Intrinsic.ASSUME ->
            new ScalarNodes.Assume(narrow(call.argument(0)));
        case Call call when Statements.movesBytes(call) -> moveBytes(call);
        default ->
            switch (shapeOf(root)) {
              case NARROW -> computeNarrow(root);
              case POINTER -> pointers.compute(root);
              case LANES -> vectors.compute(root, demanded.of(root));
              case WIDE, OTHER -> computeBoxed(root);
            };
      };
    } catch (NoFastForm | Fault _) {
      // A constant that cannot be evaluated faults again if the statement is ever reached.
      return null;
    }
  }

  private FastNode tree(Value value) {
    return switch (shapeOf(value)) {
      case NARROW -> narrow(value);
      case POINTER -> pointers.of(value);
      case LANES -> vectors.of(value, -1);
      case WIDE, OTHER -> boxed(value);
    };
  }

  private FastNode store(Store store) {
    MemoryPort port = port(store);
    if (Statements.isCopy(store)
        && plan.statements().isFolded(store.value())
        && store.value() instanceof Load load
        && !plan.variables().contains(load.pointer())
        && !machine.settings().strict()) {
      return new CopyNodes.SmallCopy(machine.memory().contents(), port, port(load), true);
    }
    return switch (tree(store.value())) {
      case NarrowNode value -> new StoreNodes.OfNarrow(port, value);
      case PointerNode value -> new StoreNodes.OfPointer(port, value);
      case LanesNode value -> new StoreNodes.OfLanes(port, value);
      case BoxedNode value when Statements.isPointerVector(store.value().type()) ->
          new PointerVectorNodes.Store(port, value);
      default -> throw new NoFastForm();
    };
  }

  private FastNode moveBytes(Call call) {
    if (machine.settings().strict()) {
      throw new NoFastForm();
    }
    Memory memory = machine.memory();
    boolean fills = call.isFill();
    boolean mayOverlap = fills || call.intrinsic() == Intrinsic.MEMMOVE;
    PointerNode target = pointers.argument(call, 0);
    long size =
        call.argument(2) instanceof IntConstant length
            ? length.value().limited(Integer.MAX_VALUE)
            : 0;
    if (size == 0 || size > CopyNodes.MAX_INLINE) {
      return new CopyNodes.AnyLength(
          memory,
          target,
          fills ? null : pointers.argument(call, 1),
          fills ? argument(call, 1) : NarrowNode.constant(0),
          argument(call, 2),
          mayOverlap);
    }
    Place place = new Place(memory, target, (int) size, 0);
    return fills
        ? new CopyNodes.SmallFill(place, argument(call, 1))
        : new CopyNodes.SmallCopy(
            memory.contents(),
            place,
            new Place(memory, pointers.argument(call, 1), (int) size, 0),
            mayOverlap);
  }

  private NarrowNode argument(Call call, int index) {
    return restricted(contractOf(call, index), narrow(call.argument(index)));
  }

  static ValueContract contractOf(Call call, int argument) {
    return ValueContract.of(call.argument(argument).type(), call.argumentAttributes(argument), "");
  }

  NarrowNode narrow(Value value) {
    if (shapeOf(value) != Shape.NARROW) {
      throw new NoFastForm();
    }
    if (value instanceof Constant constant) {
      return NarrowNode.constant(constant(constant, Long.class));
    }
    return plan.statements().isFolded(value)
        ? computeNarrow((Instruction) value)
        : NarrowNode.inSlot(slotOf(value));
  }

  MemoryPort port(MemoryAccess access) {
    return pointers.port(access);
  }

  private NarrowNode computeNarrow(Instruction instruction) {
    LaneOp op = Evaluator.laneOp(instruction);
    if (op != null) {
      return op.isNarrow() ? operation(instruction, op) : wide(instruction, op).asNarrow();
    }
    return switch (instruction) {
      case Load load ->
          restricted(
              ValueContract.of(load),
              plan.variables().contains(load.pointer())
                  ? NarrowNode.inSlot(slotOf(load.pointer()))
                  : new LoadNodes.OfNarrow(port(load), geometry.bits(load.type())));
      case IntCompare compare ->
          new PointerNodes.Compare(
              compare,
              comparisons,
              new PointerComparison(compare, geometry),
              machine.choices().isTracking(),
              pointers.of(compare.left()),
              pointers.of(compare.right()));
      case Cast cast when cast.op() != CastOp.BITCAST ->
          new PointerNodes.Address(
              machine,
              cast.op() == CastOp.PTRTOINT,
              Math.min(geometry.bits(cast.type()), geometry.bits(cast.value().type())),
              pointers.of(cast.value()));
      case Cast cast when cast.value().type() instanceof VectorType ->
          new VectorNodes.Extract(vectors.bitcast(cast, 1), NarrowNode.constant(0));
      case Cast _, Freeze _ -> narrow(instruction.operand(0));
      case Select select ->
          flagged(
              select,
              new ScalarNodes.Choose(
                  narrow(select.condition()),
                  narrow(select.ifTrue()),
                  narrow(select.ifFalse()),
                  armsOf(select)));
      case Phi phi -> flagged(phi, narrow(phi));
      case ExtractElement extract ->
          new VectorNodes.Extract(
              vectors.of(
                  extract.vector(),
                  extract.index() instanceof IntConstant lane ? 1L << lane.unsignedLong() : -1),
              narrow(extract.index()));
      case ExtractValue extract -> field(extract).asNarrow();
      case Call call -> restrictedResult(call, intrinsic(call));
      default -> throw new NoFastForm();
    };
  }

  Arms armsOf(Select select) {
    return new Arms(
        plan.statements().maySkip(select.ifTrue()) && plan.statements().maySkip(select.ifFalse()));
  }

  private NarrowNode operation(Instruction instruction, LaneOp op) {
    List<NarrowNode> operands = new ArrayList<>();
    for (int i = 0; i < op.operandTypes().size(); i++) {
      operands.add(
          instruction instanceof Call call ? argument(call, i) : narrow(instruction.operand(i)));
    }
    if (comparisons != null && compares(instruction)) {
      return new ScalarNodes.Reported(
          instruction, comparisons, checked(op), operands.get(0), operands.get(1));
    }
    return switch (instruction) {
      case IntBinary binary -> IntNode.of(binary, operands.get(0), operands.get(1));
      case IntCompare _ ->
          new ScalarNodes.Compare((IntComparison) op, operands.get(0), operands.get(1));
      case Cast cast when cast.op() == CastOp.ZEXT && cast.flags() == 0 -> operands.getFirst();
      case Cast cast
          when cast.type() instanceof IntType to && cast.value().type() instanceof IntType from ->
          new ScalarNodes.Resize(
              cast.op(), from.bits(), to.bits(), cast.flags(), operands.getFirst());
      default -> new ScalarNodes.Operation(checked(op), operands);
    };
  }

  private static boolean compares(Instruction instruction) {
    return instruction instanceof IntCompare
        || instruction instanceof FloatCompare
        || (instruction.opcode() == Opcode.SUB
            && Lists.allMatch(
                instruction.operands(),
                operand ->
                    operand instanceof Cast cast && cast.value().type() instanceof PointerType));
  }

  private NarrowNode intrinsic(Call call) {
    LaneOp step = Intrinsics.reductionStep(call);
    return step != null
        ? new VectorNodes.Reduce(checked(step), vectors.of(call.argument(0), -1))
        : operation(call, Intrinsics.laneOps(call).getFirst());
  }

  /** The call's operations, provided that its arguments' attributes ask no more than plainness. */
  List<LaneOp> laneOps(Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      requireUnrestricted(contractOf(call, i));
    }
    return Intrinsics.laneOps(call);
  }

  private static NarrowNode restrictedResult(Call call, NarrowNode value) {
    return restricted(
        ValueContract.of(call),
        restricted(ValueContract.of(call.type(), call.resultAttributes(), ""), value));
  }

  private static NarrowNode restricted(ValueContract contract, NarrowNode value) {
    return contract.allowsAnyBits() ? value : new ScalarNodes.Restricted(contract, value);
  }

  private NarrowNode flagged(Instruction instruction, NarrowNode value) {
    return FlaggedValue.matters(instruction)
        ? new ScalarNodes.Operation(checked(FlaggedValue.of(instruction)), List.of(value))
        : value;
  }

  BoxedNode field(ExtractValue extract) {
    return boxed(extract.aggregate()).field(extract.indices().getFirst());
  }

  private BoxedNode boxed(Value value) {
    if (value instanceof Constant constant) {
      return BoxedNode.constant(machine.program().valueOf(constant));
    }
    return switch (shapeOf(value)) {
      case NARROW -> BoxedNode.of(narrow(value));
      case POINTER -> BoxedNode.of(pointers.of(value));
      case LANES -> throw new NoFastForm();
      case WIDE, OTHER ->
          plan.statements().isFolded(value)
              ? computeBoxed((Instruction) value)
              : BoxedNode.inSlot(slotOf(value));
    };
  }

  private BoxedNode computeBoxed(Instruction instruction) {
    LaneOp op = Evaluator.laneOp(instruction);
    return op != null
        ? wide(instruction, op)
        : switch (instruction) {
          case Load load
              when ValueContract.of(load).isEmpty() && plan.variables().contains(load.pointer()) ->
              BoxedNode.inSlot(slotOf(load.pointer()));
          case Load load
              when ValueContract.of(load).isEmpty() && Statements.isPointerVector(load.type()) ->
              new PointerVectorNodes.Load(port(load));
          case Select select when shapeOf(select) == Shape.WIDE ->
              BoxedNode.choose(
                  narrow(select.condition()), boxed(select.ifTrue()), boxed(select.ifFalse()));
          case InsertValue insert ->
              boxed(insert.aggregate())
                  .with(
                      insert.indices().getFirst(),
                      boxed(insert.element()),
                      geometry.count(insert.type()));
          case Call call when call.argumentCount() == 2 && laneOps(call).size() == 2 ->
              BoxedNode.pair(
                  checked(laneOps(call).get(0)),
                  checked(laneOps(call).get(1)),
                  narrow(call.argument(0)),
                  narrow(call.argument(1)));
          default -> throw new NoFastForm();
        };
  }

  private BoxedNode wide(Instruction instruction, LaneOp op) {
    if (!(instruction.type() instanceof IntType
        && instruction.operand(0).type() instanceof IntType from)) {
      throw new NoFastForm();
    }
    BoxedNode left =
        from.bits() > Long.SIZE
            ? boxed(instruction.operand(0))
            : BoxedNode.widened(narrow(instruction.operand(0)), from.bits());
    return BoxedNode.wide(
        op, left, instruction instanceof Cast ? null : boxed(instruction.operand(1)));
  }

  CheckedOp checked(LaneOp op) {
    if (!op.isNarrow() || (machine.choices().variesFloats() && op.freedom() != 0)) {
      throw new NoFastForm();
    }
    return new CheckedOp(op, machine.choices());
  }

  static void requireUnrestricted(ValueContract contract) {
    if (!contract.allowsAnyBits()) {
      throw new NoFastForm();
    }
  }

  <T> T constant(Constant constant, Class<T> plain) {
    Object value = machine.program().valueOf(constant);
    if (!plain.isInstance(value)) {
      throw new NoFastForm();
    }
    return plain.cast(value);
  }

  int slotOf(Value value) {
    return plan.slotOf((LocalValue) value);
  }

  Shape shapeOf(Value value) {
    return Shape.of(value.type(), geometry);
  }
}
