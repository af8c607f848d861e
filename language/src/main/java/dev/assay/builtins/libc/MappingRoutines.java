package dev.assay.builtins.libc;

import dev.assay.arith.NarrowInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.io.FileTable;
import dev.assay.ir.DataLayout;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * Memory that comes from the system rather than from {@code malloc}: {@code mmap} and {@code sbrk}.
 */
public final class MappingRoutines implements Routines {
  static final int PAGE_SIZE = 4096;
  private static final int PROT_WRITE = 2;
  private static final int MAP_SHARED = 1;
  private static final int MAP_FIXED = 0x10;
  private static final int MAP_ANONYMOUS = 0x20;

  /** What {@code sbrk} hands out is one object, since callers rely on its parts being adjacent. */
  private static final int BREAK_BYTES = 64 << 20;

  private final Guest guest;
  private final FileTable files;
  private Pointer programBreak = Pointer.NULL;

  public MappingRoutines(Guest guest, FileTable files) {
    this.guest = guest;
    this.files = files;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "mmap", "mmap64" -> this::map;
      case "munmap" -> Routine.succeeding(a -> unmap(a.pointer(0), a.unsigned(1)));
      case "mprotect" -> _ -> 0;
      case "sbrk" -> a -> moveBreak(a.signed(0));
      default -> null;
    };
  }

  /** A file is copied, which is right unless the mapping is to change the file. */
  private Pointer map(Arguments arguments) {
    long size = arguments.unsigned(1);
    int flags = arguments.integer(3);
    boolean ofFile = (flags & MAP_ANONYMOUS) == 0;
    if ((flags & MAP_FIXED) != 0
        || (ofFile && (flags & MAP_SHARED) != 0 && (arguments.integer(2) & PROT_WRITE) != 0)) {
      throw Fault.unsupported("mmap at a fixed address, or to write to a file");
    }
    if (size <= 0 || (ofFile && arguments.unsigned(5) % PAGE_SIZE != 0)) {
      return failure(size < 0 ? Errno.ENOMEM : Errno.EINVAL);
    }
    Pointer block = guest.allocate(DataLayout.alignUp(size, PAGE_SIZE), PAGE_SIZE, true);
    if (block.isNull()) {
      return failure(Errno.ENOMEM);
    }
    if (ofFile
        && !files.copy(arguments.integer(4), arguments.signed(5), block, block.object().size())) {
      guest.machine().heap().free(block);
      return failed();
    }
    return block;
  }

  private void unmap(Pointer start, long size) {
    Pointer place = guest.memory().check(start, size, 1, false);
    if (place.offset() != 0 || DataLayout.alignUp(size, PAGE_SIZE) != place.object().size()) {
      throw Fault.unsupported("munmap of part of a mapping");
    }
    guest.machine().heap().free(place);
  }

  private Pointer moveBreak(long bytes) {
    if (programBreak.isNull()) {
      programBreak = guest.allocate(BREAK_BYTES, PAGE_SIZE, true);
    }
    Pointer previous = programBreak;
    if (previous.isNull() || !previous.plus(bytes).isInBounds()) {
      return failure(Errno.ENOMEM);
    }
    programBreak = previous.plus(bytes);
    return previous;
  }

  private Pointer failure(Errno error) {
    guest.setErrno(error);
    return failed();
  }

  private Pointer failed() {
    return Pointer.without(NarrowInt.mask(guest.platform().wordBits()));
  }
}
