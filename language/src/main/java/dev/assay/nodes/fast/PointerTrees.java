package dev.assay.nodes.fast;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Freeze;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Load;
import dev.assay.ir.PointerType;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import dev.assay.nodes.fast.PointerNodes.Checks;
import dev.assay.nodes.fast.TreeBuilder.NoFastForm;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Pointer;
import dev.assay.semantics.ValueContract;
import java.util.ArrayList;
import java.util.List;

/** Builds the trees that give pointers. */
final class PointerTrees {
  private final TreeBuilder trees;

  PointerTrees(TreeBuilder trees) {
    this.trees = trees;
  }

  /** {@code accessed} says that the user loads or stores through it, and so checks its bounds. */
  PointerNode of(Value value, boolean accessed) {
    if (trees.shapeOf(value) != Shape.POINTER) {
      throw new NoFastForm();
    }
    if (value instanceof Constant constant) {
      return new PointerNode(-1, trees.constant(constant, Pointer.class));
    }
    return trees.plan.statements().isFolded(value)
        ? compute((Instruction) value, accessed)
        : new PointerNode(trees.slotOf(value), null);
  }

  PointerNode compute(Instruction instruction, boolean accessed) {
    return switch (instruction) {
      case GetElementPtr gep -> address(gep, accessed);
      case Load load -> {
        PointerNode value =
            trees.plan.variables().contains(load.pointer())
                ? new PointerNode(trees.slotOf(load.pointer()), null)
                : new LoadNodes.OfPointer(new MemoryPort(trees.machine, load), trees.address(load));
        yield load.metadata().isEmpty() ? value : restricted(ValueContract.of(load), value);
      }
      case Select select ->
          new PointerNodes.Choose(
              trees.narrow(select.condition()),
              of(select.ifTrue(), false),
              of(select.ifFalse(), false));
      case ExtractValue extract -> trees.field(extract).asPointer();
      case Freeze freeze -> of(freeze.value(), false);
      case Cast cast when cast.op() == CastOp.BITCAST -> of(cast.value(), accessed);
      default -> throw new NoFastForm();
    };
  }

  private static PointerNode restricted(ValueContract contract, PointerNode value) {
    return contract.isEmpty() ? value : new PointerNodes.Restricted(contract, value);
  }

  /** {@code index} times {@code stride} bytes. */
  private record Step(NarrowNode index, int width, long stride) {}

  private PointerNode address(GetElementPtr gep, boolean accessed) {
    int offsetWidth = trees.geometry.layout().indexBits(((PointerType) gep.type()).addressSpace());
    boolean promises = gep.flags() != 0;
    List<Step> steps = steps(gep);
    PointerNode node = of(gep.base(), false);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (promises && step.stride() > Integer.MAX_VALUE) {
        throw new NoFastForm();
      }
      boolean baseIsKnown = i > 0 || trees.plan.isFixedObject(gep.base());
      Checks checks =
          new Checks(
              !baseIsKnown,
              !accessed || i < steps.size() - 1,
              gep.hasFlag(Flags.NUW),
              steps.size() == 1);
      node =
          new PointerNodes.Offset(
              node, step.index(), step.width(), step.stride(), offsetWidth, promises, checks);
    }
    return node;
  }

  /** Constant steps that go forwards are merged, since the bounds of the last cover the rest. */
  private List<Step> steps(GetElementPtr gep) {
    List<Step> steps = new ArrayList<>();
    long pending = 0;
    for (Gep.Step step : gep.steps(trees.geometry.layout())) {
      switch (step) {
        case Gep.Field field -> pending += trees.geometry.offsetOf(field.struct(), field.index());
        case Gep.Scaled scaled -> {
          long stride =
              scaled.stride() * (scaled.element().isScalable() ? trees.geometry.vscale() : 1);
          if (scaled.index() instanceof IntConstant index
              && !index.value().isNegative()
              && index.value().fitsUnsigned(24)
              && stride >>> 31 == 0) {
            pending += index.unsignedLong() * stride;
          } else {
            addConstant(steps, pending);
            pending = 0;
            steps.add(
                new Step(
                    trees.narrow(scaled.index()),
                    trees.geometry.bits(scaled.index().type()),
                    stride));
          }
        }
      }
    }
    addConstant(steps, pending);
    return steps;
  }

  private static void addConstant(List<Step> steps, long bytes) {
    if (bytes != 0) {
      steps.add(new Step(NarrowNode.constant(bytes), Long.SIZE, 1));
    }
  }
}
