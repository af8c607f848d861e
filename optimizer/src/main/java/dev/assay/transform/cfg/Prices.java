package dev.assay.transform.cfg;

import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Estimate;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.ConstantExpr;
import dev.assay.ir.Function;
import dev.assay.ir.GepExpr;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Names;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.List;

/**
 * The cost model's answers in the kind that suits a function: code size under {@code minsize}, else
 * size and latency.
 */
final class Prices {
  private final CostModel model;
  private final CostKind kind;

  Prices(CostModel model, Function function) {
    this.model = model;
    this.kind = function.has(AttributeKind.MINSIZE) ? CostKind.CODE_SIZE : CostKind.SIZE_LATENCY;
  }

  CostModel model() {
    return model;
  }

  CostKind kind() {
    return kind;
  }

  boolean onlySizeCounts() {
    return kind == CostKind.CODE_SIZE;
  }

  /**
   * An instruction, and the constant expressions that it has to work out. An address folds into its
   * user.
   */
  Estimate of(Instruction instruction) {
    Estimate total = model.instruction(instruction, kind).labelled(label(instruction));
    for (Value operand : instruction.operands()) {
      total = operand instanceof GepExpr ? total : total.plus(expression(operand));
    }
    return total;
  }

  Estimate ofAll(List<? extends Instruction> instructions) {
    return Estimate.sum(Lists.map(instructions, this::of));
  }

  /** A select, with the constant expressions that it picks from: they are now both worked out. */
  Estimate select(Value ifTrue, Value ifFalse, String purpose) {
    return model
        .select(ifTrue.type(), kind)
        .labelled("select for " + purpose)
        .plus(expression(ifTrue))
        .plus(expression(ifFalse));
  }

  Estimate arithmetic(Opcode opcode, Type type) {
    return model.arithmetic(opcode, type, kind);
  }

  Estimate compare(Type operands) {
    return model.compare(operands, kind);
  }

  Estimate branch() {
    return model.branch(true, kind);
  }

  Estimate jump() {
    return model.branch(false, kind).labelled("jump");
  }

  /** A branch, and what wrong predictions add to it. */
  Estimate branch(Odds odds) {
    return branch().plus(misses(odds));
  }

  private Estimate misses(Odds odds) {
    return onlySizeCounts()
        ? Estimate.FREE
        : model.misprediction(CostKind.LATENCY).times(odds.missRate());
  }

  /** Code that runs with this chance. It takes its space regardless. */
  Estimate sometimes(Estimate code, double chance) {
    return onlySizeCounts() ? code : code.times(chance);
  }

  /** Finding one of so many cases: a binary search, or a jump through a table if that is faster. */
  Estimate dispatch(Type condition, int cases) {
    Estimate test = compare(condition).plus(branch());
    double tests = onlySizeCounts() ? cases : Math.min(2.5, 1 + (Math.log(cases) / Math.log(4)));
    return test.times(tests).labelled("dispatch").plus(misses(Odds.GUESS));
  }

  /**
   * How remarks name a value. Finding the number of an unnamed one would take a walk of the
   * function.
   */
  static String label(Instruction instruction) {
    return instruction.name().isEmpty()
        ? instruction.opcode().keyword()
        : "%" + Names.identifier(instruction.name());
  }

  static String label(BasicBlock block) {
    return block.name().isEmpty() ? "a block" : "%" + Names.identifier(block.name());
  }

  private Estimate expression(Value value) {
    return value instanceof ConstantExpr expression
        ? model.constant(expression, kind).labelled("constant expression")
        : Estimate.FREE;
  }
}
