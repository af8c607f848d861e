package dev.assay.semantics.contract;

import dev.assay.ir.ByteRange;
import dev.assay.ir.Captures;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MemoryEffects.Mode;
import dev.assay.ir.Type;
import dev.assay.runtime.AccessMonitor;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Tag;
import dev.assay.runtime.Violation;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Watches one call for the promises made about one pointer argument. */
final class ArgumentWatch implements AccessMonitor {
  /** The promises that could not be proved. */
  record Promises(
      int index,
      Mode access,
      List<ByteRange> initializes,
      boolean noAlias,
      Captures captures,
      boolean deadOnReturn,
      boolean deadOnUnwind) {
    boolean onlyInitializes() {
      return access == Mode.READWRITE && !noAlias && captures.equals(Captures.ALL) && !deadOnUnwind;
    }

    /**
     * Whether any access that would break the promises is undefined already, as for a callback or a
     * string literal.
     */
    boolean cannotBeBrokenThrough(Pointer argument) {
      Allocation object = argument.object();
      boolean inaccessible =
          object.kind() == Allocation.Kind.FUNCTION || object.kind() == Allocation.Kind.NONE;
      return initializes.isEmpty()
          && !noAlias
          && captures.equals(Captures.ALL)
          && !deadOnUnwind
          && (inaccessible || (object.isConstant() && access == Mode.READ));
    }

    boolean isEmpty() {
      return onlyInitializes() && initializes.isEmpty();
    }
  }

  private final Machine machine;
  private final Promises promises;
  private final Pointer argument;
  private final Tag tag;
  private final BitSet read = new BitSet();
  private final BitSet written = new BitSet();
  private final BitSet readByOthers = new BitSet();
  private final BitSet writtenByOthers = new BitSet();
  private List<ByteRange> uninitialized;

  ArgumentWatch(Machine machine, Promises promises, Pointer argument, Tag tag) {
    this.machine = machine;
    this.promises = promises;
    this.argument = machine.addresses().resolve(argument);
    this.tag = tag;
    this.uninitialized = promises.initializes();
  }

  void begin() {
    machine.memory().watch(this, argument.object());
  }

  @Override
  public void access(Pointer pointer, long size, boolean write) {
    if (pointer.object() != argument.object()) {
      return;
    }
    int start = (int) pointer.offset();
    int end = start + (int) size;
    boolean based = tag.marks(pointer);
    if (!based && Tag.UNKNOWN.marks(pointer)) {
      // It may be based on the argument or not, so only what it does in the callee's favour counts.
      machine.choices().follow();
    } else {
      if (based && (write ? !promises.access().writes() : promises.access() == Mode.NONE)) {
        throw broken(
            Violation.BROKEN_PROMISE,
            (write ? "write" : "read")
                + " through a pointer based on "
                + name()
                + ", which is "
                + (promises.access() == Mode.NONE ? "readnone" : "readonly"));
      }
      if (promises.noAlias()) {
        checkAliasing(based, start, end, write);
      }
      if (!based) {
        return;
      }
    }
    if (write) {
      written.set(start, end);
      initialize(start - argument.offset(), end - argument.offset());
    }
  }

  private void checkAliasing(boolean based, int start, int end, boolean write) {
    if (touches(based ? writtenByOthers : written, start, end)
        || (write && touches(based ? readByOthers : read, start, end))) {
      throw broken(
          Violation.NOALIAS,
          "offset "
              + start
              + " of "
              + argument.object()
              + " is written, and accessed both through "
              + name()
              + ", which is noalias, and through another pointer");
    }
    (based ? (write ? written : read) : (write ? writtenByOthers : readByOthers)).set(start, end);
  }

  private void initialize(long start, long end) {
    if (!ByteRanges.overlap(uninitialized, start, end)) {
      return;
    }
    if (machine.current() instanceof MemoryAccess access && !access.isSimple()) {
      throw broken(
          Violation.BROKEN_PROMISE,
          "a volatile or atomic write to bytes that " + name() + " initializes");
    }
    uninitialized = ByteRanges.subtract(uninitialized, start, end);
    if (uninitialized.isEmpty() && promises.onlyInitializes()) {
      machine.memory().unwatch(this);
    }
  }

  @Override
  public boolean hides(Pointer pointer, long size) {
    if (pointer.object() != argument.object() || !tag.marks(pointer)) {
      return false;
    }
    long start = pointer.offset() - argument.offset();
    return ByteRanges.overlap(uninitialized, start, start + size)
        || (promises.access() == Mode.WRITE
            && written.nextClearBit((int) pointer.offset()) < pointer.offset() + size);
  }

  /** Applies what happens when the call ends, and gives the result that the caller sees. */
  Object end(Object result, boolean unwound) {
    Allocation object = argument.object();
    Contents contents = machine.memory().contents();
    if (!object.isDead() && !object.isConstant()) {
      for (ByteRange range : unwound ? List.<ByteRange>of() : uninitialized) {
        long from = Math.clamp(argument.offset() + range.start(), 0, object.size());
        long to = Math.clamp(argument.offset() + range.end(), from, object.size());
        machine.memory().check(new Pointer(object, from, Tag.UNKNOWN), to - from, 1, true);
        IntStream.range((int) from, (int) to)
            .forEach(offset -> contents.poke(object, offset, null));
      }
      if (unwound ? promises.deadOnUnwind() : promises.deadOnReturn()) {
        Poison dead = machine.poison(name() + " is dead after the call");
        written.stream().forEach(offset -> contents.write(object, offset, Type.I8, dead));
      }
    }
    Captures captures = promises.captures();
    if (!BodySummary.mayWriteLater(captures.other())) {
      tag.revoke(machine.memory(), (captures.other() & Captures.READ_PROVENANCE) == 0);
    }
    return (captures.returned() & Captures.PROVENANCE) != 0 ? unmark(result) : result;
  }

  private Object unmark(Object value) {
    return switch (value) {
      case Pointer pointer -> tag.unmark(pointer);
      case Object[] elements -> Stream.of(elements).map(this::unmark).toArray();
      default -> value;
    };
  }

  private static boolean touches(BitSet bytes, int start, int end) {
    return !bytes.get(start, end).isEmpty();
  }

  private String name() {
    return "argument " + (promises.index() + 1);
  }

  private Fault broken(Violation violation, String reason) {
    return Fault.undefined(violation, reason).about(argument.object());
  }
}
