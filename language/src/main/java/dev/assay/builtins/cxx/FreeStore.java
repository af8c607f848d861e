package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Allocator;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Heap;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code operator new} and {@code operator delete}, which defer to the program's replacements. */
final class FreeStore implements Routines {
  private final Guest guest;
  private final StandardExceptions standard;
  private final IrModule module;
  private final String size;
  private Pointer handler = Pointer.NULL;

  FreeStore(Guest guest, StandardExceptions standard) {
    this.guest = guest;
    this.standard = standard;
    this.module = guest.machine().program().module();
    this.size = guest.platform().wordBits() == 64 ? "m" : "j";
  }

  @Override
  public @Nullable Routine find(String name) {
    if (name.equals("_ZSt15set_new_handlerPFvvE")) {
      return a -> {
        Pointer previous = handler;
        handler = a.pointer(0);
        return previous;
      };
    }
    if (name.equals("_ZSt15get_new_handlerv")) {
      return _ -> handler;
    }
    boolean array = name.startsWith("_Zna") || name.startsWith("_Zda");
    boolean aligned = name.contains("St11align_val_t");
    Allocator family = array ? Allocator.NEW_ARRAY : Allocator.NEW;
    if (name.startsWith("_Znw" + size) || name.startsWith("_Zna" + size)) {
      boolean nothrow = name.endsWith("RKSt9nothrow_t");
      Pointer replacement =
          aligned ? null : replacement(array ? "_Zna" + size : "_Znw" + size, "_Znw" + size);
      return a -> allocate(replacement, a.unsigned(0), aligned ? a.unsigned(1) : 1, nothrow);
    }
    if (name.startsWith("_ZdlPv") || name.startsWith("_ZdaPv")) {
      boolean sized = name.startsWith(size, "_ZdlPv".length());
      Pointer replacement = aligned ? null : replacement(array ? "_ZdaPv" : "_ZdlPv", "_ZdlPv");
      return Routine.action(
          a -> free(replacement, family, a.pointer(0), sized ? a.unsigned(1) : -1));
    }
    return null;
  }

  Pointer allocate(long bytes) {
    return allocate(replacement("_Znw" + size, "_Znw" + size), bytes, 1, false);
  }

  void free(Pointer block) {
    free(replacement("_ZdlPv", "_ZdlPv"), Allocator.NEW, block, -1);
  }

  private Pointer allocate(
      @Nullable Pointer replacement, long bytes, long alignment, boolean nothrow) {
    if (replacement != null) {
      return (Pointer)
          guest.call(replacement, FunctionType.of(Type.PTR, guest.platform().word()), bytes);
    }
    if (Long.bitCount(alignment) != 1) {
      throw Fault.undefined(Violation.LIBRARY, "operator new with an alignment of " + alignment);
    }
    Pointer block = guest.allocate(bytes, Math.max(16, alignment), false);
    while (block.isNull() && !handler.isNull()) {
      guest.call(handler, Type.VOID);
      block = guest.allocate(bytes, Math.max(16, alignment), false);
    }
    if (block.isNull() && !nothrow) {
      throw standard.raise(ExceptionClass.BAD_ALLOC, "");
    }
    return block;
  }

  private void free(@Nullable Pointer replacement, Allocator family, Pointer block, long bytes) {
    if (replacement != null) {
      guest.call(replacement, Type.VOID, block);
      return;
    }
    Heap heap = guest.machine().heap();
    Allocation object = block.isNull() ? null : heap.freeable(block);
    if (object != null
        && bytes >= 0
        && object.size() != bytes
        && Allocator.sourceOf(object) == family) {
      throw Fault.undefined(
              Violation.BAD_FREE, "operator delete of " + object + " with a size of " + bytes)
          .about(object);
    }
    family.free(heap, block);
  }

  private @Nullable Pointer replacement(String preferred, String general) {
    for (String name : List.of(preferred, general)) {
      Function function = module.function(name);
      if (function != null && !function.isDeclaration()) {
        return guest.function(name);
      }
    }
    return null;
  }
}
