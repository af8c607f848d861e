package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.builtins.abi.Allocator;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Heap;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** {@code malloc} and its family. */
public final class AllocationRoutines implements Routines {

  private final Guest guest;
  private final Heap heap;

  public AllocationRoutines(Guest guest) {
    this.guest = guest;
    this.heap = guest.machine().heap();
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "malloc" -> a -> guest.allocate(a.unsigned(0));
      case "calloc" -> a -> guest.allocate(Guest.product(a.unsigned(0), a.unsigned(1)), 16, true);
      case "realloc" -> a -> reallocate(a.pointer(0), a.unsigned(1));
      case "reallocarray" ->
          a -> reallocate(a.pointer(0), Guest.product(a.unsigned(1), a.unsigned(2)));
      case "free" -> action(a -> Allocator.MALLOC.free(heap, a.pointer(0)));
      case "aligned_alloc", "memalign" -> a -> aligned(a.unsigned(0), a.unsigned(1));
      case "valloc" -> a -> aligned(MappingRoutines.PAGE_SIZE, a.unsigned(0));
      case "posix_memalign" -> a -> alignedInto(a.pointer(0), a.unsigned(1), a.unsigned(2));
      case "malloc_usable_size" ->
          a -> a.pointer(0).isNull() ? 0 : heap.freeable(a.pointer(0)).size();
      case "malloc_trim" -> _ -> 0;
      case "mallopt" -> _ -> 1;
      default -> null;
    };
  }

  /** It always moves the block, so that a use of the old pointer is always caught. */
  private Pointer reallocate(Pointer old, long size) {
    if (old.isNull()) {
      return guest.allocate(size);
    }
    int oldSize = heap.freeable(old).size();
    Pointer block = size == 0 ? Pointer.NULL : guest.allocate(size);
    if (size == 0 || !block.isNull()) {
      guest.memory().copy(block, old, Math.min(size, oldSize), false);
      Allocator.MALLOC.free(heap, old);
    }
    return block;
  }

  private Pointer aligned(long alignment, long size) {
    if (!isAlignment(alignment)) {
      guest.setErrno(Errno.EINVAL);
      return Pointer.NULL;
    }
    return guest.allocate(size, Math.max(16, alignment), false);
  }

  private int alignedInto(Pointer result, long alignment, long size) {
    if (!isAlignment(alignment) || alignment < guest.platform().wordBytes()) {
      return Errno.EINVAL.number();
    }
    Pointer block = aligned(alignment, size);
    if (block.isNull()) {
      return Errno.ENOMEM.number();
    }
    guest.storePointer(result, block);
    return 0;
  }

  private static boolean isAlignment(long value) {
    return value > 0 && Long.bitCount(value) == 1;
  }
}
