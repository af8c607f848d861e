package dev.assay.nodes.plan;

import dev.assay.arith.CastOp;
import dev.assay.builtins.Intrinsics;
import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Freeze;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.LocalValue;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Geometry;
import dev.assay.semantics.ValueContract;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups instructions into statements. An instruction with one use is folded into its user where
 * moving it there changes nothing, so that its value needs no slot.
 */
public final class Statements {
  private static final int MAX_DEPTH = 12;

  private static final int MAX_LANES_DEEP = 48;

  private final Geometry geometry;
  private final Variables variables;
  private final LazyObjects lazyObjects;
  private final boolean speculates;

  /** By value id: the instruction at whose place each is evaluated. */
  private final Instruction[] roots;

  private final int[] positions;
  private final List<Value>[] inputs;

  @SuppressWarnings("unchecked") // An array of lists.
  Statements(
      Function function,
      List<BasicBlock> blocks,
      Geometry geometry,
      Variables variables,
      LazyObjects lazyObjects,
      boolean folds) {
    this.geometry = geometry;
    this.variables = variables;
    this.lazyObjects = lazyObjects;
    this.speculates = folds;
    this.roots = new Instruction[function.valueIdLimit()];
    this.positions = new int[roots.length];
    this.inputs = (List<Value>[]) new List<?>[roots.length];
    byte[] depths = new byte[roots.length];
    for (BasicBlock block : blocks) {
      int position = block.size();
      int nextEffect = position;
      for (Instruction instruction = block.last();
          instruction != null;
          instruction = instruction.previous()) {
        positions[instruction.id()] = --position;
        roots[instruction.id()] = instruction;
        inputs[instruction.id()] = findInputs(instruction);
        boolean expression = folds && isExpression(instruction);
        Instruction user = folds && instruction.hasOneUse() ? instruction.onlyUser() : null;
        if (user != null
            && user.block() == block
            && depths[user.id()] < maxDepth(instruction)
            && expression
            && takesExpressions(user)
            && (isPure(instruction) || positions[roots[user.id()].id()] <= nextEffect)) {
          roots[instruction.id()] = roots[user.id()];
          depths[instruction.id()] = (byte) (depths[user.id()] + 1);
        } else if (!expression) {
          nextEffect = position;
        }
      }
    }
  }

  /** A tree of wide vectors is kept low, so that its bytecode fits in one method. */
  private int maxDepth(Instruction instruction) {
    return shapeOf(instruction) == Shape.LANES
        ? Math.min(MAX_DEPTH, MAX_LANES_DEEP / geometry.count(instruction.type()))
        : MAX_DEPTH;
  }

  public boolean isFolded(Value value) {
    return value instanceof Instruction instruction && roots[instruction.id()] != instruction;
  }

  /** Whether nothing is lost if the operand is not evaluated. */
  public boolean maySkip(Value operand) {
    return !isFolded(operand)
        || members((Instruction) operand).stream().allMatch(Statements::isPure);
  }

  boolean hasSlot(LocalValue value) {
    return !isFolded(value) && !lazyObjects.contains(value);
  }

  int position(Instruction instruction) {
    return positions[instruction.id()];
  }

  /** The values that the instruction is computed from. A phi with flags refines its own value. */
  public List<Value> inputs(Instruction instruction) {
    return inputs[instruction.id()];
  }

  private List<Value> findInputs(Instruction instruction) {
    Alloca variable = variables.accessedBy(instruction);
    if (variable != null) {
      return instruction instanceof Load
          ? List.of(variable)
          : instruction instanceof Store store ? List.of(store.value()) : List.of();
    }
    return instruction instanceof Phi ? List.of(instruction) : instruction.operands();
  }

  /** The value or variable that the instruction sets. */
  public @Nullable LocalValue output(Instruction instruction) {
    Alloca variable = instruction instanceof Load ? null : variables.accessedBy(instruction);
    return variable != null
        ? variable
        : instruction.type().isVoid() || lazyObjects.contains(instruction) ? null : instruction;
  }

  /** The statement's instructions in their original order, so the root is last. */
  public List<Instruction> members(Instruction root) {
    List<Instruction> members = new ArrayList<>(List.of(root));
    for (int i = 0; i < members.size(); i++) {
      for (Value input : inputs(members.get(i))) {
        if (isFolded(input)) {
          members.add((Instruction) input);
        }
      }
    }
    members.sort(Comparator.comparingInt(this::position));
    return members;
  }

  /** An estimate of the statement's size as JVM bytecode, exits included. */
  public int bytes(Instruction root) {
    int bytes = 0;
    for (Instruction member : members(root)) {
      Type type = member instanceof Store store ? store.value().type() : member.type();
      bytes += 20 * (int) member.operands().stream().filter(lazyObjects::contains).count();
      int lanes = Shape.of(type, geometry) == Shape.LANES ? geometry.count(type) : 0;
      bytes +=
          variables.accessedBy(member) != null
              ? 4
              : lanes * 14
                  + switch (member) {
                    case MemoryAccess _ -> 120;
                    case CallSite site -> 70 + 15 * site.arguments().size();
                    case Alloca _ -> 120;
                    case GetElementPtr _ -> 35;
                    case Terminator terminator -> 12 * terminator.successors().size();
                    default -> 18;
                  };
    }
    return bytes;
  }

  Instruction rootOf(Instruction instruction) {
    return roots[instruction.id()];
  }

  /**
   * Whether the store writes just what a load read. Optimizers copy structs so, padding and
   * pointers included.
   */
  public static boolean isCopy(Store store) {
    if (!(store.value() instanceof Load load
        && load.hasOneUse()
        && load.isSimple()
        && store.isSimple()
        && ValueContract.of(load).isEmpty())) {
      return false;
    }
    Type lane = load.type().scalar();
    boolean wholeBytes =
        lane instanceof IntType integer
            ? integer.bits() % 8 == 0
            : lane instanceof PointerType && load.type() instanceof VectorType;
    long size =
        wholeBytes && !load.type().isScalable()
            ? store.function().module().layout().storeSize(load.type())
            : 0;
    return size >= 2 && size <= 64;
  }

  /** Whether it is a vector of so few pointers that each may have code of its own. */
  public static boolean isPointerVector(Type type) {
    return type instanceof VectorType vector
        && vector.element() instanceof PointerType
        && !vector.isScalable()
        && vector.length() <= 4;
  }

  public static boolean movesBytes(Call call) {
    return call.isCopyOrFill() && !call.isVolatile() && call.bundles().isEmpty();
  }

  /** Whether there is likely to be a fast form of the statement. */
  public boolean takesExpressions(Instruction instruction) {
    return speculates
        && switch (instruction) {
          case Store store ->
              variables.contains(store.pointer())
                  || isCopy(store)
                  || isPointerVector(store.value().type())
                  || (hasShape(store.value()) && shapeOf(store.value()) != Shape.WIDE);
          case Load load -> hasShape(load) || isPointerVector(load.type());
          case Cast cast when cast.op() == CastOp.INTTOPTR ->
              shapeOf(cast) == Shape.POINTER
                  && geometry.bits(cast.type()) == geometry.bits(cast.value().type());
          case Branch _ -> true;
          case Switch choice -> shapeOf(choice.condition()) == Shape.NARROW;
          case Call call when call.intrinsic() == Intrinsic.ASSUME -> call.bundles().isEmpty();
          case Call call when movesBytes(call) -> true;
          default -> isExpression(instruction);
        };
  }

  /** Whether the instruction changes nothing and has a fast form. */
  private boolean isExpression(Instruction instruction) {
    return switch (instruction) {
      case Cast cast -> cast.op() != CastOp.INTTOPTR && hasShape(cast) && hasShape(cast.value());
      case IntCompare _, FloatCompare _ -> hasShape(instruction.operand(0));
      case ExtractElement extract -> hasShape(extract.vector());
      case ShuffleVector shuffle -> hasShape(shuffle) && hasShape(shuffle.left());
      case IntBinary _,
          FloatBinary _,
          FloatNegate _,
          Select _,
          Freeze _,
          GetElementPtr _,
          InsertElement _ ->
          hasShape(instruction);
      case Load load
          when load.hasOneUse()
              && load.onlyUser() instanceof Store store
              && store.value().equals(load)
              && isCopy(store) ->
          true;
      case Call call when call.intrinsic() == Intrinsic.THREADLOCAL_ADDRESS -> hasShape(call);
      case Load load ->
          load.isSimple()
              && hasShape(load)
              && (variables.contains(load.pointer()) || shapeOf(load) != Shape.WIDE);
      case ExtractValue extract ->
          extract.indices().size() == 1
              && (shapeOf(extract) == Shape.NARROW || shapeOf(extract) == Shape.POINTER);
      case InsertValue insert ->
          insert.indices().size() == 1
              && insert.type().elementCount() <= 8
              && (shapeOf(insert.element()) == Shape.NARROW
                  || shapeOf(insert.element()) == Shape.POINTER);
      case Call call ->
          call.intrinsic() != null
              && call.bundles().isEmpty()
              && call.arguments().stream()
                  .allMatch(
                      argument ->
                          shapeOf(argument) == Shape.NARROW || shapeOf(argument) == Shape.LANES)
              && (!Intrinsics.laneOps(call).isEmpty() || Intrinsics.reductionStep(call) != null);
      default -> false;
    };
  }

  /** Whether the expression can neither fault nor depend on memory. */
  private static boolean isPure(Instruction expression) {
    return switch (expression) {
      case Load _, Call _ -> false;
      case IntBinary binary -> !binary.op().isDivision();
      case Cast cast -> cast.op() != CastOp.PTRTOINT;
      default -> true;
    };
  }

  private boolean hasShape(Value value) {
    return shapeOf(value) != Shape.OTHER;
  }

  private Shape shapeOf(Value value) {
    return Shape.of(value.type(), geometry);
  }
}
