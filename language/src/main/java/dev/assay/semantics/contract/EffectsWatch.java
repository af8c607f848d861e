package dev.assay.semantics.contract;

import dev.assay.ir.MemoryEffects;
import dev.assay.ir.MemoryEffects.Location;
import dev.assay.ir.MemoryEffects.Mode;
import dev.assay.runtime.AccessMonitor;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Tag;
import dev.assay.runtime.Violation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Watches one call for its {@code memory(...)} attribute. */
final class EffectsWatch implements AccessMonitor {
  private final Machine machine;
  private final MemoryEffects effects;
  private final String callee;
  private final List<Tag> arguments;
  private final long stackMark;
  private final long heapMark;
  private final Map<Allocation, BitSet> written = new HashMap<>();

  EffectsWatch(
      Machine machine, MemoryEffects effects, String callee, List<Tag> arguments, long stackMark) {
    this.machine = machine;
    this.effects = effects;
    this.callee = callee;
    this.arguments = arguments;
    this.stackMark = stackMark;
    this.heapMark = machine.heap().mark();
  }

  @Override
  public void access(Pointer pointer, long size, boolean write) {
    Mode mode = allowed(pointer);
    if (write ? !mode.writes() : mode == Mode.NONE) {
      throw Fault.undefined(
              Violation.BROKEN_PROMISE,
              (write ? "write to " : "read of ")
                  + pointer.object()
                  + ", which the memory attribute of "
                  + callee
                  + " forbids")
          .about(pointer.object());
    }
    if (write && mode == Mode.WRITE) {
      written
          .computeIfAbsent(pointer.object(), _ -> new BitSet())
          .set((int) pointer.offset(), (int) (pointer.offset() + size));
    }
  }

  @Override
  public boolean hides(Pointer pointer, long size) {
    return allowed(pointer) == Mode.WRITE
        && written.getOrDefault(pointer.object(), new BitSet()).nextClearBit((int) pointer.offset())
            < pointer.offset() + size;
  }

  @Override
  public MemoryEffects promisedEffects() {
    return effects;
  }

  private Mode allowed(Pointer pointer) {
    Allocation object = pointer.object();
    boolean unobservable =
        object.isConstant()
            || object.kind() == Allocation.Kind.LIBRARY
            || (object.kind() == Allocation.Kind.STACK && object.base() > stackMark)
            || machine.heap().isNewerThan(object, heapMark);
    if (unobservable) {
      return Mode.READWRITE;
    }
    Mode argumentMemory = effects.at(Location.ARGMEM);
    Mode other = effects.at(Location.OTHER);
    if (arguments.stream().anyMatch(tag -> tag.marks(pointer))) {
      return argumentMemory;
    }
    return Tag.UNKNOWN.marks(pointer)
        ? effects.union(MemoryEffects.everywhere(argumentMemory)).at(Location.OTHER)
        : other;
  }
}
