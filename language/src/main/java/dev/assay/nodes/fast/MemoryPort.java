package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Tag;
import org.jspecify.annotations.Nullable;

/**
 * One load's or store's way to memory: direct when the access is ordinary, and through {@link
 * Memory} when it is not. The statement need not be abandoned for that, unless the value is not
 * plain.
 */
final class MemoryPort extends Place {
  /** The bytes of one lane, or of the scalar. */
  final int unit;

  /** Whether the type's lanes can be read and written as they lie. */
  final boolean direct;

  private final Speculation prepared = new Speculation();
  private final Machine machine;
  private final MemoryAccess access;

  MemoryPort(Machine machine, MemoryAccess access, PointerNode address, long alignmentMask) {
    super(
        machine.memory(),
        address,
        (int) machine.geometry().storeSize(access.accessType()),
        alignmentMask);
    if (machine.settings().strict() && !access.isSimple()) {
      // A comparison observes it, so it must happen exactly once.
      throw new TreeBuilder.NoFastForm();
    }
    Type type = access.accessType();
    int bits = machine.geometry().bits(type.scalar());
    this.machine = machine;
    this.access = access;
    this.unit = Math.ceilDiv(bits, 8);
    this.direct =
        !machine.layout().isBigEndian()
            && Integer.bitCount(unit) == 1
            && (bits % 8 == 0 || !(type instanceof VectorType))
            && (!(type.scalar() instanceof PointerType)
                || machine.memory().contents().isWord(0, unit));
  }

  /** Whether a pointer stored here would fill one of the object's words. */
  boolean isWord(long offset) {
    return (offset & (unit - 1)) == 0;
  }

  /** Makes ready to write pointers without tags directly, or says that they cannot be. */
  boolean preparePointers(Allocation object, long offset) {
    if (!direct || !canWrite(object, offset) || !isWord(offset) || object.holdsTags()) {
      return false;
    }
    if (!object.isPreparedForPointers()) {
      prepared.lose();
      object.preparePointers(unit);
    }
    return true;
  }

  /** How many lanes to read or write at once, since each access checks its bounds. */
  int lanesAtOnce() {
    return direct && size % Long.BYTES == 0 ? Long.BYTES / unit : 1;
  }

  @TruffleBoundary
  Object load(Allocation object, long offset, @Nullable Tag tag) {
    machine.setCurrent(access);
    try {
      return machine
          .memory()
          .load(new Pointer(object, offset, tag), access.accessType(), access.alignment());
    } catch (Fault fault) {
      throw fault.at(access);
    }
  }

  @TruffleBoundary
  void store(Allocation object, long offset, @Nullable Tag tag, Object value) {
    machine.setCurrent(access);
    machine
        .memory()
        .store(new Pointer(object, offset, tag), access.accessType(), value, access.alignment());
  }
}
