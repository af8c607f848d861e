package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;

/**
 * One load's or store's way to memory: direct when the access is ordinary, and through {@link
 * Memory} when it is not. The statement need not be abandoned for that, unless the value is not
 * plain.
 */
final class MemoryPort extends Speculation {
  final PointerNode address;
  final int size;

  /** The bytes of one lane, or of the scalar. */
  final int unit;

  private final Machine machine;
  private final Memory memory;
  private final MemoryAccess access;
  private final long alignmentMask;
  private final boolean direct;

  // Most sites see only objects with states or only objects without, and get no branch.
  @CompilationFinal private boolean sawStates;
  @CompilationFinal private boolean sawNoStates;

  /** {@code alignmentMask} is 0 where {@code address} checks the alignment. */
  MemoryPort(Machine machine, MemoryAccess access, PointerNode address, long alignmentMask) {
    if (machine.settings().strict() && !access.isSimple()) {
      // A comparison observes it, so it must happen exactly once.
      throw new TreeBuilder.NoFastForm();
    }
    Type type = access.accessType();
    int bits = machine.geometry().bits(type.scalar());
    this.address = address;
    this.machine = machine;
    this.memory = machine.memory();
    this.access = access;
    this.alignmentMask = alignmentMask;
    this.size = (int) machine.geometry().storeSize(type);
    this.unit = Math.ceilDiv(bits, 8);
    this.direct =
        !machine.layout().isBigEndian()
            && Integer.bitCount(unit) == 1
            && (bits % 8 == 0 || !(type instanceof VectorType))
            && (!(type instanceof PointerType) || memory.contents().isWord(0, unit));
  }

  boolean canRead(Pointer pointer) {
    return direct
        && !memory.isWatched()
        && pointer.object().canRead(pointer.offset(), size)
        && (alignmentMask == 0 || (pointer.address() & alignmentMask) == 0);
  }

  boolean canWrite(Pointer pointer) {
    return canRead(pointer) && pointer.object().isWritable();
  }

  /** Whether the readable bytes are all plain. */
  boolean isPlain(Pointer pointer) {
    return !hasStates(pointer.object()) || pointer.object().isMarkedPlain(pointer.offset(), size);
  }

  void markPlain(Pointer pointer) {
    if (hasStates(pointer.object())) {
      pointer.object().markPlain(pointer.offset(), size);
    }
  }

  private boolean hasStates(Allocation object) {
    if (object.hasStates()) {
      if (!sawStates) {
        CompilerDirectives.transferToInterpreterAndInvalidate();
        sawStates = true;
      }
      return true;
    }
    if (!sawNoStates) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      sawNoStates = true;
    }
    return false;
  }

  /** Whether a pointer stored here would fill one of the object's words. */
  boolean isWord(Pointer pointer) {
    return (pointer.offset() & (unit - 1)) == 0;
  }

  @TruffleBoundary
  Object load(Pointer pointer) {
    machine.setCurrent(access);
    try {
      return memory.load(pointer, access.accessType(), access.alignment());
    } catch (Fault fault) {
      throw fault.at(access);
    }
  }

  @TruffleBoundary
  void store(Pointer pointer, Object value) {
    machine.setCurrent(access);
    memory.store(pointer, access.accessType(), value, access.alignment());
  }

  /**
   * Copies accessible bytes with their states, unless one is part of poison or another such value.
   */
  boolean copy(Pointer to, Pointer from) {
    return copy(to.object(), (int) to.offset(), from.object(), (int) from.offset());
  }

  @TruffleBoundary
  private boolean copy(Allocation to, int at, Allocation from, int start) {
    return memory.contents().copyWords(to, at, from, start, size);
  }
}
