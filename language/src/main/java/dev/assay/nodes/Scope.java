package dev.assay.nodes;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.fast.TreeBuilder;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Machine;
import dev.assay.source.Position;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the nodes of one function are built from. */
final class Scope {
  final LoadedProgram program;
  final Machine machine;
  final Hooks hooks;
  final FunctionPlan plan;
  final TreeBuilder trees;
  final @Nullable Tally tally;

  Scope(LoadedProgram program, Function function) {
    this.program = program;
    this.machine = program.machine();
    this.hooks = program.hooks();
    this.plan = new FunctionPlan(function, machine.geometry(), hooks.tracer() == null);
    this.trees = new TreeBuilder(machine, plan, hooks.comparisons());
    this.tally = hooks.counts() ? new Tally(function) : null;
  }

  Slot slot(LocalValue value) {
    Shape shape = plan.shapeOf(value);
    Type type = plan.typeOf(value);
    int size =
        shape == Shape.LANES
            ? machine.geometry().count(type)
            : shape == Shape.WIDE ? machine.geometry().bits(type) : 0;
    return new Slot(plan.slotOf(value), shape, size);
  }

  /** Where the statement's value goes, if it has one. */
  @Nullable Slot output(Instruction root) {
    LocalValue output = plan.statements().output(root);
    return output == null ? null : slot(output);
  }

  Operand operand(Value value) {
    return new Operand(
        program,
        value instanceof LocalValue local ? slot(local) : null,
        value instanceof Constant constant ? constant : null);
  }

  Operand[] operands(List<Value> values) {
    Operand[] operands = new Operand[values.size()];
    Arrays.setAll(operands, i -> operand(values.get(i)));
    return operands;
  }

  @Nullable SourceSection section(@Nullable Position position) {
    Source source = hooks.source();
    return source == null
        ? null
        : position == null
            ? source.createUnavailableSection()
            : source.createSection(position.line());
  }
}
