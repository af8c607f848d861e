package dev.assay.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Fence;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.nodes.fast.Slot;
import dev.assay.runtime.AccessMonitor;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proves that one activation never ends. Brent's search finds a loop header at which the frame
 * repeats; one more turn of that cycle must then leave memory as it was and do nothing that the
 * outside could see.
 */
final class Watchdog implements AccessMonitor {
  private static final int MAX_SAVED_BYTES = 4096;

  private final Scope scope;
  private final Machine machine;
  private final Map<Allocation, Allocation> saved = new LinkedHashMap<>();
  private long visits;
  private long nextSample = 1;
  private @Nullable BlockNode header;
  private Slot[] slots = {};
  private Object[] values = {};
  private boolean confirming;
  private BlockNode outermost;
  private long outsideCalls;
  private long stackMark;
  private long savedBytes;

  Watchdog(Scope scope, BlockNode first) {
    this.scope = scope;
    this.machine = scope.machine;
    this.outermost = first;
  }

  /** Called at each header, with the phis set. */
  void visit(VirtualFrame frame, BlockNode block) {
    outermost = block.index < outermost.index ? block : outermost;
    if (block.equals(header) && isSame(frame)) {
      if (!confirming) {
        startConfirming(block);
      } else if (changedNothing()) {
        throw verdict().at(block.block.first());
      } else {
        stop();
      }
    }
    if (++visits == nextSample) {
      stop();
      nextSample *= 2;
      header = block;
      slots = scope.plan.stateAt(block.block).stream().map(scope::slot).toArray(Slot[]::new);
      values = Stream.of(slots).map(slot -> slot.read(frame)).toArray();
    }
  }

  /** Gives up until the next sample. */
  void stop() {
    if (confirming) {
      machine.memory().unwatch(this);
    }
    confirming = false;
    header = null;
  }

  @Override
  public void access(Pointer pointer, long size, boolean write) {
    Allocation object = pointer.object();
    boolean temporary = object.kind() == Allocation.Kind.STACK && object.base() > stackMark;
    if (isObservable(machine.current())) {
      stop();
    } else if (write && !temporary && !saved.containsKey(object)) {
      savedBytes += object.size();
      if (savedBytes > MAX_SAVED_BYTES) {
        stop();
      } else {
        saved.put(object, object.snapshot());
      }
    }
  }

  private static boolean isObservable(@Nullable Instruction instruction) {
    return instruction instanceof MemoryAccess access
        ? !access.isSimple()
        : instruction instanceof CallSite;
  }

  private boolean isSame(VirtualFrame frame) {
    for (int i = slots.length - 1; i >= 0; i--) {
      if (!Objects.deepEquals(slots[i].read(frame), values[i])) {
        return false;
      }
    }
    return true;
  }

  private void startConfirming(BlockNode block) {
    confirming = true;
    outermost = block;
    outsideCalls = scope.program.links().outsideCalls();
    stackMark = machine.stack().mark();
    saved.clear();
    savedBytes = 0;
    machine.memory().watch(this);
  }

  private boolean changedNothing() {
    Contents contents = machine.memory().contents();
    return outsideCalls == scope.program.links().outsideCalls()
        && stackMark == machine.stack().mark()
        && saved.entrySet().stream()
            .allMatch(
                entry ->
                    IntStream.range(0, entry.getKey().size())
                        .allMatch(
                            i ->
                                Objects.equals(
                                    contents.peek(entry.getKey(), i),
                                    contents.peek(entry.getValue(), i))));
  }

  private Fault verdict() {
    Function function = scope.plan.function();
    boolean mustProgress = function.has(AttributeKind.MUSTPROGRESS);
    for (Loop loop = LoopForest.of(function).loopHeadedBy(outermost.block);
        loop != null;
        loop = loop.parent()) {
      mustProgress |= loop.latches().stream().allMatch(Watchdog::promisesProgress);
    }
    boolean mayProgress =
        function.instructions().stream()
            .anyMatch(
                instruction ->
                    instruction instanceof Fence
                        || (instruction instanceof Call call
                            && call.intrinsic() == Intrinsic.SIDEEFFECT));
    return mustProgress && !mayProgress
        ? Fault.undefined(
            Violation.BROKEN_PROMISE, "the loop must make progress, but repeats a state for ever")
        : Fault.endless();
  }

  private static boolean promisesProgress(BasicBlock latch) {
    MetadataNode properties = latch.terminator().metadata("llvm.loop");
    return properties != null
        && properties.operands().stream()
            .anyMatch(
                property ->
                    property instanceof MetadataNode node
                        && "llvm.loop.mustprogress".equals(node.textAt(0)));
  }
}
