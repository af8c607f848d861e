package dev.assay.nodes.fast;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.ir.Alloca;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Freeze;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.PointerType;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import dev.assay.nodes.fast.OffsetNode.Checks;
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

  PointerNode of(Value value) {
    if (trees.shapeOf(value) != Shape.POINTER) {
      throw new NoFastForm();
    }
    if (value instanceof Constant constant) {
      return new PointerNode(-1, trees.constant(constant, Pointer.class));
    }
    if (trees.plan.lazyObjects().contains(value)) {
      return new LazyObjectNode(trees.machine, trees.plan, (Alloca) value);
    }
    return trees.plan.statements().isFolded(value)
        ? compute((Instruction) value)
        : new PointerNode(trees.slotOf(value), null);
  }

  /**
   * The way to memory for a load or store, which shares its checks with the address's computation.
   */
  MemoryPort port(MemoryAccess access) {
    long mask = access.alignment() - 1;
    if (!(access.pointer() instanceof GetElementPtr gep
        && trees.plan.statements().isFolded(gep)
        && trees.shapeOf(gep) == Shape.POINTER)) {
      return new MemoryPort(trees.machine, access, of(access.pointer()), mask);
    }
    // Where the steps keep the alignment, the base is checked, which is often the same for many
    // accesses.
    List<Step> steps = steps(gep);
    boolean keepsAlignment =
        !steps.isEmpty() && steps.stream().allMatch(step -> (step.unit() & mask) == 0);
    return new MemoryPort(
        trees.machine,
        access,
        address(gep, steps, true, keepsAlignment ? mask : 0),
        keepsAlignment ? 0 : mask);
  }

  PointerNode compute(Instruction instruction) {
    return switch (instruction) {
      case GetElementPtr gep -> address(gep, steps(gep), false, 0);
      case Load load -> {
        PointerNode value =
            trees.plan.variables().contains(load.pointer())
                ? new PointerNode(trees.slotOf(load.pointer()), null)
                : new LoadNodes.OfPointer(port(load), trees.machine.addresses());
        yield load.metadata().isEmpty() ? value : restricted(ValueContract.of(load), value);
      }
      case Select select ->
          new PointerNodes.Choose(
              trees.narrow(select.condition()),
              of(select.ifTrue()),
              of(select.ifFalse()),
              trees.armsOf(select));
      case ExtractValue extract -> trees.field(extract).asPointer();
      case Freeze freeze -> of(freeze.value());
      case Cast cast when cast.op() == CastOp.BITCAST -> of(cast.value());
      case Cast cast when cast.op() == CastOp.INTTOPTR ->
          new PointerNodes.AtAddress(trees.machine.addresses(), trees.narrow(cast.value()));
      case Call call when call.intrinsic() == Intrinsic.THREADLOCAL_ADDRESS ->
          restricted(ValueContract.of(call.type(), call.resultAttributes(), ""), argument(call, 0));
      default -> throw new NoFastForm();
    };
  }

  PointerNode argument(Call call, int index) {
    return restricted(TreeBuilder.contractOf(call, index), of(call.argument(index)));
  }

  private static PointerNode restricted(ValueContract contract, PointerNode value) {
    return contract.isEmpty() ? value : new PointerNodes.Restricted(contract, value);
  }

  /** {@code index} times {@code stride} bytes, which is a multiple of {@code unit}. */
  private record Step(NarrowNode index, int width, long stride, long unit) {}

  private PointerNode address(
      GetElementPtr gep, List<Step> steps, boolean accessed, long alignmentMask) {
    int offsetWidth = trees.geometry.layout().indexBits(((PointerType) gep.type()).addressSpace());
    boolean promises = gep.flags() != 0;
    PointerNode node = of(gep.base());
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (promises && step.stride() > Integer.MAX_VALUE) {
        throw new NoFastForm();
      }
      // An earlier step leaves a negative offset only by wrapping, and only huge strides could
      // bring that back.
      boolean checksBase = i == 0 ? !(gep.base() instanceof Alloca) : step.stride() > 1 << 24;
      Checks checks =
          new Checks(
              checksBase,
              !accessed && i == steps.size() - 1,
              gep.hasFlag(Flags.NUW),
              steps.size() == 1,
              i == 0 ? alignmentMask : 0);
      node =
          new OffsetNode(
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
                    stride,
                    scaled.index() instanceof IntConstant index
                        ? index.value().low() * stride
                        : stride));
          }
        }
      }
    }
    addConstant(steps, pending);
    return steps;
  }

  private static void addConstant(List<Step> steps, long bytes) {
    if (bytes != 0) {
      steps.add(new Step(NarrowNode.constant(bytes), Long.SIZE, 1, bytes));
    }
  }
}
