package dev.assay.transform.cfg;

import dev.assay.analysis.Effects;
import dev.assay.analysis.simplify.ConstantFolder;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Instruction;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A switch that does nothing but pick values for the phis of one join.
 *
 * @param rows for each case, one value for each phi
 * @param otherwise the values on the default edge; null if that is never taken, or does more
 */
record SwitchResults(
    Cases cases, BasicBlock join, List<List<Value>> rows, @Nullable List<Value> otherwise) {
  private static final int MAX_FOLDED = 8;

  /**
   * Null unless every case leads to the join at once, or through code that folds given its value.
   */
  static @Nullable SwitchResults of(Switch choice, DataLayout layout) {
    if (choice.caseCount() == 0) {
      return null;
    }
    BasicBlock head = choice.block();
    BasicBlock first = choice.caseTarget(0);
    BasicBlock join = isArm(first, head) ? first.successors().getFirst() : first;
    if (join == head || !(join.first() instanceof Phi)) {
      return null;
    }
    Cases cases = Cases.of(choice);
    PhiEntries phis = new PhiEntries();
    List<List<Value>> rows = new ArrayList<>();
    for (Cases.Case entry : cases.entries()) {
      List<Value> row = row(choice, entry.target(), entry.value(), join, phis, layout);
      if (row == null) {
        return null;
      }
      rows.add(row);
    }
    return new SwitchResults(
        cases, join, rows, row(choice, cases.otherwise(), cases.subject(), join, phis, layout));
  }

  /** Gives the phis these values on the edge from a new block. */
  void deliver(BasicBlock from, List<Value> values) {
    List<Phi> phis = join.phis();
    for (int i = 0; i < phis.size(); i++) {
      phis.get(i).addIncoming(values.get(i), from);
    }
  }

  /**
   * Deletes the arms that the switch no longer leads to, all at once: one by one would take
   * quadratic time.
   */
  void eraseArms() {
    join.function()
        .eraseBlocks(
            Lists.filter(
                Lists.map(cases.entries(), Cases.Case::target),
                arm -> arm.predecessorCount() == 0));
  }

  private static boolean isArm(BasicBlock block, BasicBlock head) {
    return block.size() <= MAX_FOLDED
        && block.terminator() instanceof Jump
        && !block.isAddressTaken()
        && block.uniquePredecessor() == head;
  }

  private static @Nullable List<Value> row(
      Switch choice,
      BasicBlock target,
      Value subject,
      BasicBlock join,
      PhiEntries phis,
      DataLayout layout) {
    Map<Value, Value> known = new HashMap<>(Map.of(choice.condition(), subject));
    if (target != join) {
      if (target.singleSuccessor() != join || !isArm(target, choice.block())) {
        return null;
      }
      for (Instruction instruction : target) {
        if (instruction instanceof Terminator) {
          break;
        }
        Constant folded = fold(instruction, known, layout);
        if (folded == null || !Lists.allMatch(instruction.uses(), use -> use.block() == target)) {
          return null;
        }
        known.put(instruction, folded);
      }
    }
    return Lists.map(
        phis.from(target == join ? choice.block() : target, join),
        value -> known.getOrDefault(value, value));
  }

  /**
   * The constant that an instruction without effects gives if some values are as stated, or null.
   */
  static @Nullable Constant fold(
      Instruction instruction, Map<Value, Value> known, DataLayout layout) {
    List<Constant> operands = new ArrayList<>();
    for (Value operand : instruction.operands()) {
      if (!(known.getOrDefault(operand, operand) instanceof Constant constant)) {
        return null;
      }
      operands.add(constant);
    }
    return Effects.of(instruction).isPure()
        ? ConstantFolder.fold(instruction, operands, layout)
        : null;
  }
}
