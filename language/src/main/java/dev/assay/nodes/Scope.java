package dev.assay.nodes;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.assay.ir.Alloca;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.nodes.fast.LazyObjectNode;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.fast.TreeBuilder;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Machine;
import dev.assay.source.Position;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the nodes of one function are built from. */
final class Scope {
  final LoadedProgram program;
  final Machine machine;
  final Hooks hooks;
  final FunctionPlan plan;
  final TreeBuilder trees;
  final @Nullable Tally tally;
  final Tier tier;

  Scope(LoadedProgram program, Function function) {
    this.program = program;
    this.machine = program.machine();
    this.hooks = program.hooks();
    this.plan =
        new FunctionPlan(
            function,
            machine.geometry(),
            hooks.tracer() == null,
            hooks.tier() == Tier.BYTECODE && !machine.settings().strict());
    this.tier = hooks.tier();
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
    Type scalar = type.scalar();
    Class<?> number =
        scalar.equals(Type.DOUBLE)
            ? double.class
            : scalar.equals(Type.FLOAT)
                ? float.class
                : scalar instanceof IntType integer && integer.bits() <= Integer.SIZE
                    ? int.class
                    : long.class;
    return new Slot(plan.slotOf(value), shape, size, number);
  }

  @Nullable Slot slot(FunctionPlan.Extra extra) {
    return plan.slotOf(extra) < 0
        ? null
        : new Slot(
            plan.slotOf(extra),
            extra == FunctionPlan.Extra.STACK_MARK ? Shape.NARROW : Shape.OTHER,
            0);
  }

  /** The slots of the values, and of those of the extras that the function has. */
  List<Slot> slots(Stream<LocalValue> values, FunctionPlan.Extra... extras) {
    return Stream.concat(
            values.map(this::slot),
            Stream.of(extras).flatMap(extra -> Stream.ofNullable(slot(extra))))
        .toList();
  }

  /** Where the statement's value goes, if it has one. */
  @Nullable Slot output(Instruction root) {
    LocalValue output = plan.statements().output(root);
    return output == null ? null : slot(output);
  }

  Operand operand(Value value) {
    return plan.lazyObjects().contains(value)
        ? new Operand(program, null, null, new LazyObjectNode(machine, plan, (Alloca) value))
        : new Operand(
            program,
            value instanceof LocalValue local ? slot(local) : null,
            value instanceof Constant constant ? constant : null,
            null);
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
