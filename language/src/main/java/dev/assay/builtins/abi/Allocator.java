package dev.assay.builtins.abi;

import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Heap;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import org.jspecify.annotations.Nullable;

/** The families of allocation functions. Memory must go back to the family that it came from. */
public enum Allocator {
  MALLOC("malloc", "free"),
  NEW("operator new", "operator delete"),
  NEW_ARRAY("operator new[]", "operator delete[]");

  private final String allocates;
  private final String frees;

  Allocator(String allocates, String frees) {
    this.allocates = allocates;
    this.frees = frees;
  }

  public void free(Heap heap, Pointer block) {
    if (block.isNull()) {
      return;
    }
    Allocation object = heap.freeable(block);
    Allocator source = sourceOf(object);
    if (source != null && source != this) {
      throw Fault.undefined(
              Violation.BAD_FREE, frees + " of " + object + " that came from " + source.allocates)
          .about(object);
    }
    heap.free(block);
  }

  /** Null if the object was allocated through a pointer, or from inside the library. */
  public static @Nullable Allocator sourceOf(Allocation object) {
    if (!(object.origin() instanceof CallSite site && site.callee() instanceof Function callee)) {
      return null;
    }
    String name = callee.name();
    return switch (name) {
      case "malloc", "calloc", "realloc", "aligned_alloc", "posix_memalign", "strdup" -> MALLOC;
      default -> name.startsWith("_Znw") ? NEW : name.startsWith("_Zna") ? NEW_ARRAY : null;
    };
  }
}
