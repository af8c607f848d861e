package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.arith.NarrowInt;
import dev.assay.builtins.abi.Allocator;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.DataLayout;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Heap;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** {@code malloc} and its family, and anonymous {@code mmap}. */
public final class AllocationRoutines implements Routines {
  static final int PAGE_SIZE = 4096;
  private static final int MAP_FIXED = 0x10;
  private static final int MAP_ANONYMOUS = 0x20;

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
      case "valloc" -> a -> aligned(PAGE_SIZE, a.unsigned(0));
      case "posix_memalign" -> a -> alignedInto(a.pointer(0), a.unsigned(1), a.unsigned(2));
      case "malloc_usable_size" ->
          a -> a.pointer(0).isNull() ? 0 : heap.freeable(a.pointer(0)).size();
      case "mmap", "mmap64" -> a -> map(a.unsigned(1), a.integer(3));
      case "munmap" -> Routine.succeeding(a -> unmap(a.pointer(0), a.unsigned(1)));
      case "mprotect" -> _ -> 0;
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

  private Pointer map(long size, int flags) {
    if ((flags & (MAP_ANONYMOUS | MAP_FIXED)) != MAP_ANONYMOUS) {
      throw Fault.unsupported("mmap of a file or at a fixed address");
    }
    Pointer block = guest.allocate(DataLayout.alignUp(size, PAGE_SIZE), PAGE_SIZE, true);
    return block.isNull() ? Pointer.without(NarrowInt.mask(guest.platform().wordBits())) : block;
  }

  private void unmap(Pointer start, long size) {
    Pointer place = guest.memory().check(start, size, 1, false);
    if (place.offset() != 0 || DataLayout.alignUp(size, PAGE_SIZE) != place.object().size()) {
      throw Fault.unsupported("munmap of part of a mapping");
    }
    heap.free(place);
  }

  private static boolean isAlignment(long value) {
    return value > 0 && Long.bitCount(value) == 1;
  }
}
