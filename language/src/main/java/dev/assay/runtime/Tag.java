package dev.assay.runtime;

import org.jspecify.annotations.Nullable;

/** Marks the pointers that are based on one argument of one call. */
public final class Tag {
  /** For a pointer made from an integer, which may be based on anything. */
  public static final Tag UNKNOWN = new Tag(null);

  /** Catches accesses through revoked tags. */
  private static final AccessMonitor REVOCATIONS =
      (pointer, size, write) -> {
        if (isRevoked(pointer, write)) {
          throw Fault.undefined(
                  Violation.BROKEN_PROMISE,
                  "access through a pointer that an earlier call promised not to capture")
              .about(pointer.object());
        }
      };

  private final @Nullable Tag parent;
  private boolean readsRevoked;
  private boolean writesRevoked;

  /** A tag for an argument that already carried {@code parent}. */
  public Tag(@Nullable Tag parent) {
    this.parent = parent;
  }

  /** From now on the marked pointers may not be written through, and perhaps not read through. */
  public void revoke(Memory memory, boolean readsToo) {
    writesRevoked = true;
    readsRevoked = readsToo;
    memory.unwatch(REVOCATIONS);
    memory.watch(REVOCATIONS);
  }

  /** Whether it may no longer be written through, or else read through. */
  public static boolean isRevoked(Pointer pointer, boolean write) {
    for (Tag tag = pointer.tag(); tag != null; tag = tag.parent) {
      if (write ? tag.writesRevoked : tag.readsRevoked) {
        return true;
      }
    }
    return false;
  }

  /** The pointer as it would be had the argument not been marked. */
  public Pointer unmark(Pointer pointer) {
    return marks(pointer) ? new Pointer(pointer.object(), pointer.offset(), parent) : pointer;
  }

  public boolean marks(Pointer pointer) {
    for (Tag tag = pointer.tag(); tag != null; tag = tag.parent) {
      if (tag == this) {
        return true;
      }
    }
    return false;
  }
}
