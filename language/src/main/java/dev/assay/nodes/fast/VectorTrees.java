package dev.assay.nodes.fast;

import dev.assay.arith.CastOp;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Freeze;
import dev.assay.ir.InsertElement;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.nodes.fast.TreeBuilder.NoFastForm;
import dev.assay.nodes.plan.Shape;
import dev.assay.semantics.Evaluator;
import dev.assay.semantics.FlaggedValue;
import dev.assay.semantics.LaneOp;
import dev.assay.semantics.ValueContract;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds the trees that give vectors. {@code demanded} has a bit for each lane that is used. */
final class VectorTrees {
  private final TreeBuilder trees;

  VectorTrees(TreeBuilder trees) {
    this.trees = trees;
  }

  LanesNode of(Value value, long demanded) {
    if (trees.shapeOf(value) != Shape.LANES) {
      throw new NoFastForm();
    }
    if (value instanceof Constant constant) {
      long[] lanes = Slot.unbox(trees.constant(constant, Object[].class), demanded);
      if (lanes == null) {
        throw new NoFastForm();
      }
      return new VectorNodes.Fixed(lanes);
    }
    return trees.plan.statements().isFolded(value)
        ? compute((Instruction) value, demanded)
        : new VectorNodes.InSlot(trees.slotOf(value), count(value), demanded);
  }

  LanesNode compute(Instruction instruction, long demanded) {
    LaneOp op = Evaluator.laneOp(instruction);
    if (op != null) {
      // A division is undefined even in a lane that nothing uses.
      return operation(
          instruction,
          op,
          instruction instanceof IntBinary binary && binary.op().isDivision() ? -1 : demanded);
    }
    return switch (instruction) {
      case Load load -> {
        ValueContract contract = ValueContract.of(load);
        TreeBuilder.requireUnrestricted(contract);
        long needed = contract.isEmpty() ? demanded : -1;
        yield trees.plan.variables().contains(load.pointer())
            ? new VectorNodes.InSlot(trees.slotOf(load.pointer()), count(load), needed)
            : new LoadNodes.OfLanes(trees.port(load), count(load), needed);
      }
      case Call call -> {
        TreeBuilder.requireUnrestricted(ValueContract.of(call));
        TreeBuilder.requireUnrestricted(ValueContract.of(call.type(), call.resultAttributes(), ""));
        yield operation(call, trees.laneOps(call).getFirst(), -1);
      }
      case Select select ->
          flagged(
              select,
              new VectorNodes.Choose(
                  spread(select.condition(), count(select), demanded),
                  of(select.ifTrue(), demanded),
                  of(select.ifFalse(), demanded)),
              demanded);
      case Phi phi -> flagged(phi, of(phi, demanded), demanded);
      case Freeze freeze -> of(freeze.value(), demanded);
      case Cast cast when cast.op() == CastOp.BITCAST -> bitcast(cast, demanded);
      case ShuffleVector shuffle -> shuffle(shuffle, demanded);
      case InsertElement insert
          when insert.index() instanceof IntConstant index
              && index.value().limited(64) < count(insert) -> {
        int lane = (int) index.unsignedLong();
        int[] mask =
            IntStream.range(0, count(insert)).map(i -> i == lane ? count(insert) : i).toArray();
        yield new VectorNodes.Shuffle(
            of(insert.vector(), demanded & ~(1L << lane)),
            spread(insert.element(), 1, -1),
            mask,
            demanded);
      }
      default -> throw new NoFastForm();
    };
  }

  /** A scalar on either side counts as one lane. */
  LanesNode bitcast(Cast cast, long demanded) {
    int from = trees.geometry.bits(cast.value().type().scalar());
    int to = trees.geometry.bits(cast.type().scalar());
    if (from == to) {
      return spread(cast.value(), 1, demanded);
    }
    if (trees.geometry.layout().isBigEndian() || Math.max(from, to) % Math.min(from, to) != 0) {
      throw new NoFastForm();
    }
    return new VectorNodes.Regroup(spread(cast.value(), 1, -1), from, to);
  }

  private LanesNode shuffle(ShuffleVector shuffle, long demanded) {
    int width = count(shuffle.left());
    int[] given = shuffle.mask();
    int[] mask = IntStream.range(0, count(shuffle)).map(i -> given[i % given.length]).toArray();
    long[] sides = new long[2];
    for (int i = 0; i < mask.length; i++) {
      if ((demanded >>> i & 1) != 0) {
        if (mask[i] < 0) {
          throw new NoFastForm();
        }
        sides[mask[i] / width] |= 1L << (mask[i] % width);
      }
    }
    return new VectorNodes.Shuffle(
        of(shuffle.left(), sides[0]), of(shuffle.right(), sides[1]), mask, demanded);
  }

  private LanesNode operation(Instruction instruction, LaneOp op, long demanded) {
    List<LanesNode> operands = new ArrayList<>();
    for (int i = 0; i < op.operandTypes().size(); i++) {
      operands.add(spread(instruction.operand(i), count(instruction), demanded));
    }
    return new VectorNodes.Operation(trees.checked(op), operands, demanded);
  }

  private LanesNode flagged(Instruction instruction, LanesNode value, long demanded) {
    return FlaggedValue.matters(instruction)
        ? new VectorNodes.Operation(
            trees.checked(FlaggedValue.of(instruction)), List.of(value), demanded)
        : value;
  }

  /** A vector as it is, or a scalar in each of {@code count} lanes. */
  private LanesNode spread(Value value, int count, long demanded) {
    return value.type() instanceof VectorType
        ? of(value, demanded)
        : new VectorNodes.Splat(trees.narrow(value), count);
  }

  private int count(Value vector) {
    return trees.geometry.count(vector.type());
  }
}
