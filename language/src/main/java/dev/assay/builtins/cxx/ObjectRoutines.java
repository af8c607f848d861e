package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Guards of static locals, {@code dynamic_cast}, and the entries for functions that must not be
 * called.
 */
final class ObjectRoutines implements Routines {
  private final Guest guest;
  private final CxxRuntime.Abort abort;
  private final Set<Long> initializing = new HashSet<>();

  ObjectRoutines(Guest guest, CxxRuntime.Abort abort) {
    this.guest = guest;
    this.abort = abort;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "__cxa_guard_acquire" -> a -> acquire(a.pointer(0));
      case "__cxa_guard_release" -> action(a -> finish(a.pointer(0), 1));
      case "__cxa_guard_abort" -> action(a -> finish(a.pointer(0), 0));
      case "__dynamic_cast" ->
          a ->
              cast(
                  a.pointer(0),
                  new TypeInfo(guest, a.pointer(1)),
                  new TypeInfo(guest, a.pointer(2)));
      case "__cxa_pure_virtual" ->
          _ -> {
            throw Fault.undefined(Violation.BAD_CALL, "call of a pure virtual function");
          };
      case "__cxa_deleted_virtual" ->
          _ -> {
            throw Fault.undefined(Violation.BAD_CALL, "call of a deleted virtual function");
          };
      case "_ZSt21__glibcxx_assert_failPKciS0_S0_" ->
          a -> {
            throw abort.with("Assertion '" + guest.string(a.pointer(3)) + "' failed.\n");
          };
      // std::allocator has no state.
      default ->
          name.startsWith("_ZNSaI") && name.matches("_ZNSaI[cw]E[CD][12]E.*")
              ? a -> a.pointer(0)
              : null;
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    return switch (name) {
      case "_ZSt7nothrow", "_ZSt11__once_call", "_ZSt15__once_callable" ->
          new Variable(guest.platform().wordBytes(), _ -> {});
      default -> name.startsWith("_ZNSt12placeholders") ? new Variable(1, _ -> {}) : null;
    };
  }

  private boolean acquire(Pointer guard) {
    boolean first = guest.load(guard, 8) == 0;
    if (first && !initializing.add(guard.address())) {
      throw Fault.undefined(
          Violation.LIBRARY, "a static local is reached again during its own initialization");
    }
    return first;
  }

  private void finish(Pointer guard, int done) {
    initializing.remove(guard.address());
    guest.store(guard, 8, done);
  }

  /** Down to the one object of the target type that holds the source; failing that, across. */
  private Pointer cast(Pointer source, TypeInfo from, TypeInfo to) {
    Pointer table = guest.loadPointer(source);
    Pointer whole = source.plus(guest.loadSignedWord(guest.word(table, -2)));
    TypeInfo actual = new TypeInfo(guest, guest.loadPointer(guest.word(table, -1)));
    List<TypeInfo.Subobject> holders =
        actual.subobjects(whole).stream()
            .filter(
                part -> part.type().isSameAs(to) && to.hasPublicBase(part.place(), from, source))
            .toList();
    if (TypeInfo.isOnePlace(holders)) {
      return holders.getFirst().place();
    }
    Pointer across =
        actual.hasPublicBase(whole, from, source) ? actual.publicBase(whole, to) : null;
    return across == null ? Pointer.NULL : across;
  }
}
