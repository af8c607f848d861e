package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.ir.Alloca;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.LazyObjects;
import dev.assay.runtime.AddressRange;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.CallStack;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.semantics.Evaluator;
import org.jspecify.annotations.Nullable;

/** The address of one of a function's {@link LazyObjects}. */
public final class LazyObjectNode extends PointerNode {
  private final CallStack stack;
  private final Alloca alloca;
  private final LazyObjects.Place place;
  private final boolean startsDead;
  private final int objectsSlot;
  private final int markSlot;

  public LazyObjectNode(Machine machine, FunctionPlan plan, Alloca alloca) {
    this.stack = machine.stack();
    this.alloca = alloca;
    this.place = plan.lazyObjects().placeOf(alloca);
    this.startsDead = Evaluator.startsDead(alloca);
    this.objectsSlot = plan.slotOf(FunctionPlan.Extra.LAZY_OBJECTS);
    this.markSlot = plan.slotOf(FunctionPlan.Extra.STACK_MARK);
  }

  @Override
  public Pointer compute(VirtualFrame frame) {
    @Nullable Allocation[] objects = (Allocation[]) frame.getObject(objectsSlot);
    Allocation object = objects[place.index()];
    if (object == null) {
      lose();
      object = make(objects, frame.getLong(markSlot));
    }
    return object.start();
  }

  @TruffleBoundary
  private Allocation make(@Nullable Allocation[] objects, long mark) {
    Allocation object =
        stack.place(
            AddressRange.place(mark + place.offset(), alloca.alignment()),
            place.size(),
            alloca,
            startsDead);
    objects[place.index()] = object;
    return object;
  }
}
