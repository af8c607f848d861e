package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What compilers call for atomic objects too large for an instruction. Each takes the size, then
 * the object.
 */
public final class AtomicRoutines implements Routines {
  private final Guest guest;

  public AtomicRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "__atomic_load" -> action(a -> copy(a, 2, 1));
      case "__atomic_store" -> action(a -> copy(a, 1, 2));
      case "__atomic_exchange" -> action(this::exchange);
      case "__atomic_compare_exchange" -> this::compareAndExchange;
      case "__atomic_is_lock_free" -> a -> a.unsigned(0) <= guest.platform().wordBytes();
      default -> null;
    };
  }

  /** The new value and the old may share a buffer. */
  private void exchange(Arguments arguments) {
    long size = arguments.unsigned(0);
    guest.memory().check(arguments.pointer(1), size, 1, true);
    Pointer old = Guest.scratch((int) size, "the old value");
    guest.memory().copy(old, arguments.pointer(1), size, false);
    copy(arguments, 1, 2);
    guest.memory().copy(arguments.pointer(3), old, size, false);
  }

  private boolean compareAndExchange(Arguments arguments) {
    long size = arguments.unsigned(0);
    boolean equal =
        Arrays.equals(
            guest.frozenBytes(arguments.pointer(1), size),
            guest.frozenBytes(arguments.pointer(2), size));
    copy(arguments, equal ? 1 : 2, equal ? 3 : 1);
    return equal;
  }

  private void copy(Arguments arguments, int to, int from) {
    guest
        .memory()
        .copy(arguments.pointer(to), arguments.pointer(from), arguments.unsigned(0), true);
  }
}
