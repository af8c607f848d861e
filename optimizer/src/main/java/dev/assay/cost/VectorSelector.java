package dev.assay.cost;

import dev.assay.arith.CastOp;
import dev.assay.arith.IntOp;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.InsertElement;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Load;
import dev.assay.ir.Opcode;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import java.util.List;
import java.util.stream.Stream;

/** Selects the operations on vectors, other than loads, stores and calls. */
final class VectorSelector {
  private final Selection selection;
  private final OperationPrices prices;
  private final LanePrices lanes;

  VectorSelector(Selection selection) {
    this.selection = selection;
    this.prices = selection.prices;
    this.lanes = selection.lanes;
  }

  /** Returns false, and charges nothing, if the instruction is not such an operation. */
  boolean select(Instruction instruction) {
    if (!(instruction.type() instanceof VectorType)
        && !(instruction.operandCount() > 0
            && instruction.operand(0).type() instanceof VectorType)) {
      return false;
    }
    Type type = instruction.type();
    switch (instruction) {
      case IntBinary binary -> {
        Constant right = binary.right() instanceof Constant constant ? constant : null;
        charge(
            binary.op() == IntOp.MUL ? ContextRule.VECTOR_MULTIPLY : ContextRule.VECTOR_PLAIN,
            type,
            isLongMultiply(binary)
                ? Charge.times(
                    prices.arithmetic(Opcode.MUL, type.withScalar(Type.I32), null),
                    selection.machine.legalize(type).parts(),
                    "of halves")
                : prices.arithmetic(binary.opcode(), type, right));
        if (binary.op().isShift() && Constants.intValue(binary.right()) != null) {
          return true;
        }
      }
      case FloatBinary _, FloatNegate _ ->
          charge(
              ContextRule.VECTOR_PLAIN, type, prices.arithmetic(instruction.opcode(), type, null));
      case IntCompare _, FloatCompare _ -> {
        charge(ContextRule.VECTOR_COMPARE, type, prices.compare(instruction.operand(0).type()));
        if (Selection.isZero(instruction.operand(1))) {
          return true;
        }
      }
      case Select _ -> charge(ContextRule.VECTOR_SELECT, type, prices.of(Operation.SELECT, type));
      case GetElementPtr _ ->
          charge(ContextRule.VECTOR_PLAIN, type, prices.of(Operation.ADD, type));
      case Cast cast ->
          charge(ruleFor(cast), type, prices.cast(cast.opcode(), cast.value().type(), type));
      case ShuffleVector shuffle -> {
        shuffle(shuffle);
        return true;
      }
      case InsertElement insert -> {
        ContextRule rule =
            insert.onlyUser() instanceof ShuffleVector && insert.vector() instanceof Constant
                ? ContextRule.VECTOR_INSERT_FOR_SPLAT
                : insert.element() instanceof Load
                    ? ContextRule.VECTOR_INSERT_OF_LOAD
                    : ContextRule.VECTOR_INSERT;
        selection.charge(rule, lanes.insert((VectorType) type, lane(insert.index())));
        selection.bill.needsRegister(insert.vector());
        return true;
      }
      case ExtractElement extract -> {
        ContextRule rule =
            Selection.localUser(extract) instanceof Store
                ? ContextRule.VECTOR_EXTRACT_INTO_STORE
                : ContextRule.VECTOR_EXTRACT;
        selection.charge(
            rule, lanes.extract((VectorType) extract.vector().type(), lane(extract.index())));
        return true;
      }
      default -> {
        return false;
      }
    }
    selection.registerOperands(instruction);
    return true;
  }

  private void charge(ContextRule rule, Type type, List<Charge> work) {
    selection.charge(
        selection.machine.legalize(type).isScalarized() ? ContextRule.VECTOR_SCALARIZED : rule,
        work);
  }

  /** Vector units have one instruction for 64-bit lanes that are both extended in the same way. */
  private static boolean isLongMultiply(IntBinary binary) {
    return binary.op() == IntOp.MUL
        && binary.type().scalar().equals(Type.I64)
        && binary.left() instanceof Cast left
        && binary.right() instanceof Cast right
        && left.op() == right.op()
        && (left.op() == CastOp.SEXT || left.op() == CastOp.ZEXT)
        && Stream.of(left, right)
            .allMatch(cast -> ((IntType) cast.value().type().scalar()).bits() <= Integer.SIZE);
  }

  private static ContextRule ruleFor(Cast cast) {
    if (cast.op() != CastOp.ZEXT && cast.op() != CastOp.SEXT) {
      return ContextRule.VECTOR_CAST;
    }
    if (Selection.feeds(cast.value(), Opcode.LOAD, cast)) {
      return ContextRule.VECTOR_EXTEND_OF_LOAD;
    }
    return Selection.localUser(cast) instanceof IntBinary
        ? ContextRule.VECTOR_EXTEND_INTO_ARITHMETIC
        : ContextRule.VECTOR_CAST;
  }

  private void shuffle(ShuffleVector shuffle) {
    VectorType source = (VectorType) shuffle.left().type();
    int[] mask = shuffle.mask();
    ShuffleKind kind = ShuffleKind.of(mask, source.length());
    boolean permutes =
        kind == ShuffleKind.PERMUTE_ONE_SOURCE || kind == ShuffleKind.PERMUTE_TWO_SOURCES;
    ContextRule rule =
        mask.length != source.length()
            ? ContextRule.VECTOR_RESIZE
            : permutes ? ContextRule.VECTOR_PERMUTE : ContextRule.VECTOR_SHUFFLE;
    selection.charge(rule, lanes.shuffle(source, mask));
  }

  private static int lane(Value index) {
    return index instanceof IntConstant constant
        ? (int) constant.value().limited(Integer.MAX_VALUE)
        : -1;
  }
}
