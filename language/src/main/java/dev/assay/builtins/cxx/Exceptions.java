package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.arith.NarrowInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.ir.FunctionType;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Type;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import dev.assay.runtime.Violation;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Throwing and catching. An exception is known by the address of its object, and lives while it is
 * in flight, in a handler or in an {@code exception_ptr}; each of those holds one reference.
 */
final class Exceptions implements Routines {
  private static final String EXCEPTION_PTR = "St15__exception_ptr13exception_ptr";

  private static final String DEFAULT_HANDLER = "_ZN9__gnu_cxx27__verbose_terminate_handlerEv";

  private final Guest guest;
  private final Handlers handlers;
  private final CxxRuntime.Abort abort;
  private final Map<Long, Thrown> live = new HashMap<>();
  private final Deque<Thrown> handled = new ArrayDeque<>();
  private final Map<Long, Integer> typeIds = new HashMap<>();
  private Pointer terminateHandler = Pointer.NULL;
  private int inFlight;

  private static final class Thrown {
    final Pointer object;
    final TypeInfo type;
    final Pointer destructor;

    /** What the handler that matched last is to receive. */
    Pointer received;

    int references;

    Thrown(Pointer object, TypeInfo type, Pointer destructor) {
      this.object = object;
      this.type = type;
      this.destructor = destructor;
      this.received = object;
    }
  }

  Exceptions(Guest guest, Handlers handlers, CxxRuntime.Abort abort) {
    this.handlers = handlers;
    this.guest = guest;
    this.abort = abort;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "__cxa_allocate_exception" -> a -> allocate(a.unsigned(0));
      case "__cxa_free_exception" -> action(a -> guest.machine().heap().free(a.pointer(0)));
      case "__cxa_init_primary_exception" ->
          returningFirst(a -> register(a.pointer(0), a.pointer(1), a.pointer(2)));
      case "__cxa_throw" ->
          a -> {
            throw raise(a.pointer(0), a.pointer(1), a.pointer(2));
          };
      case "__cxa_rethrow" ->
          _ -> {
            throw handled.isEmpty() ? terminate() : launch(handled.getFirst());
          };
      case "__cxa_get_exception_ptr" -> a -> thrown(a.pointer(0)).received;
      case "__cxa_begin_catch" -> a -> beginCatch(thrown(a.pointer(0)));
      case "__cxa_end_catch" -> action(_ -> endCatch());
      case "__cxa_current_exception_type" ->
          _ -> handled.isEmpty() ? Pointer.NULL : handled.getFirst().type.address();
      case "__cxa_call_unexpected", "__cxa_call_terminate" ->
          a -> {
            throw uncaught(new Unwind(a.pointer(0)));
          };
      case "_Unwind_RaiseException", "_Unwind_Resume" ->
          a -> {
            throw new Unwind(a.pointer(0));
          };
      case "_Unwind_DeleteException" -> action(a -> deleteForeign(a.pointer(0)));
      case "_ZNSt16nested_exceptionD2Ev" ->
          returningFirst(
              a -> {
                Pointer cause = guest.loadPointer(guest.word(a.pointer(0), 1));
                if (!cause.isNull()) {
                  release(thrown(cause));
                }
              });
      case "_ZSt9terminatev" ->
          _ -> {
            throw terminate();
          };
      case "_ZSt13set_terminatePFvvE" -> a -> replaceTerminateHandler(a.pointer(0));
      case "_ZSt13get_terminatev" -> _ -> currentTerminateHandler();
      case DEFAULT_HANDLER ->
          _ -> {
            throw abortWithReport();
          };
      case "_ZSt18uncaught_exceptionv" -> _ -> inFlight > 0;
      case "_ZSt19uncaught_exceptionsv" -> _ -> inFlight;
      case "_ZSt17current_exceptionv" ->
          action(
              a ->
                  hold(a.pointer(0), handled.isEmpty() ? Pointer.NULL : handled.getFirst().object));
      case "_ZSt17rethrow_exceptionN" + EXCEPTION_PTR + "E" ->
          a -> {
            throw launch(held(a));
          };
      case "_ZN" + EXCEPTION_PTR + "C1EPv" -> returningFirst(a -> hold(a.pointer(0), a.pointer(1)));
      case "_ZN" + EXCEPTION_PTR + "9_M_addrefEv" -> action(a -> held(a).references++);
      case "_ZN" + EXCEPTION_PTR + "10_M_releaseEv" -> action(a -> release(held(a)));
      default -> null;
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    return name.equals("_ZTVSt16nested_exception")
        ? VirtualTable.of(guest, "St16nested_exception", List.of("D2Ev", "D0Ev"))
        : null;
  }

  /** An unwinder's header is eight bytes of class, and then the function that frees it. */
  private void deleteForeign(Pointer header) {
    guest.call(
        guest.loadPointer(header.plus(8)),
        FunctionType.of(Type.VOID, Type.I32, Type.PTR),
        1L,
        header);
  }

  Pointer allocate(long size) {
    Pointer object = guest.allocate(size);
    if (object.isNull()) {
      throw Fault.limit("no heap is left for an exception");
    }
    return object;
  }

  Unwind raise(Pointer object, Pointer type, Pointer destructor) {
    return launch(register(object, type, destructor));
  }

  int typeId(Pointer typeInfo) {
    return typeIds.computeIfAbsent(typeInfo.address(), _ -> typeIds.size() + 1);
  }

  /** An exception of another language, such as a Rust panic, matches only a catch-all. */
  @Nullable Object land(Unwind unwind, LandingPad pad, List<Object> clauses) {
    Thrown thrown =
        unwind.exception() instanceof Pointer object ? live.get(object.address()) : null;
    for (Object clause : clauses) {
      if (matches(clause, thrown)) {
        return new Object[] {
          unwind.exception(),
          clause instanceof Pointer type ? (long) typeId(type) : NarrowInt.mask(32)
        };
      }
    }
    return pad.isCleanup() ? new Object[] {unwind.exception(), 0L} : null;
  }

  /** A filter matches the types that it does not list. */
  private boolean matches(Object clause, @Nullable Thrown thrown) {
    return clause instanceof Object[] allowed
        ? Arrays.stream(allowed).noneMatch(type -> matches(type, thrown))
        : clause instanceof Pointer type && catches(type, thrown);
  }

  Exit uncaught(Unwind unwind) {
    if (unwind.exception() instanceof Pointer object && live.containsKey(object.address())) {
      beginCatch(thrown(object));
    }
    return terminate();
  }

  private boolean catches(Pointer type, @Nullable Thrown thrown) {
    if (thrown == null) {
      return type.isNull();
    }
    Pointer received =
        type.isNull()
            ? thrown.object
            : new TypeInfo(guest, type).receive(thrown.type, thrown.object);
    thrown.received = received == null ? thrown.received : received;
    return received != null;
  }

  private Thrown register(Pointer object, Pointer type, Pointer destructor) {
    Thrown thrown = new Thrown(object, new TypeInfo(guest, type), destructor);
    live.put(object.address(), thrown);
    return thrown;
  }

  private Unwind launch(Thrown thrown) {
    thrown.references++;
    inFlight++;
    if (!guest.isCatching() && !handlers.mayCatch(clause -> matches(clause, thrown))) {
      // As natively, no destructor runs for an exception that nothing will catch.
      beginCatch(thrown);
      throw terminate();
    }
    return new Unwind(thrown.object);
  }

  private Pointer beginCatch(Thrown thrown) {
    inFlight--;
    handled.push(thrown);
    return thrown.received;
  }

  private void endCatch() {
    if (handled.isEmpty()) {
      throw Fault.undefined(Violation.LIBRARY, "__cxa_end_catch outside a handler");
    }
    release(handled.pop());
  }

  private void hold(Pointer holder, Pointer object) {
    guest.storePointer(holder, object);
    if (!object.isNull()) {
      thrown(object).references++;
    }
  }

  private void release(Thrown thrown) {
    if (--thrown.references == 0) {
      live.remove(thrown.object.address());
      if (!thrown.destructor.isNull()) {
        guest.callDiscardingResult(thrown.destructor, thrown.object);
      }
      guest.machine().heap().free(thrown.object);
    }
  }

  private Thrown held(Arguments arguments) {
    return thrown(guest.loadPointer(arguments.pointer(0)));
  }

  private Thrown thrown(Pointer object) {
    Thrown thrown = live.get(object.address());
    if (thrown == null) {
      throw Fault.undefined(Violation.LIBRARY, "the pointer is not to a live C++ exception");
    }
    return thrown;
  }

  private Pointer currentTerminateHandler() {
    return terminateHandler.isNull() ? guest.function(DEFAULT_HANDLER) : terminateHandler;
  }

  private Pointer replaceTerminateHandler(Pointer handler) {
    Pointer previous = currentTerminateHandler();
    terminateHandler = handler;
    return previous;
  }

  private Exit terminate() {
    guest.call(replaceTerminateHandler(Pointer.NULL), Type.VOID);
    return abort.with("");
  }

  private Exit abortWithReport() {
    return abort.with(
        handled.isEmpty() ? "terminate called with no exception\n" : describe(handled.getFirst()));
  }

  private String describe(Thrown thrown) {
    String text =
        "terminate called for an exception of type "
            + Objects.requireNonNullElse(
                TypeNames.demangle(thrown.type.name()), thrown.type.name());
    Pointer standard =
        thrown.type.publicBase(
            thrown.object, new TypeInfo(guest, guest.variable("_ZTISt9exception")));
    if (standard == null) {
      return text + "\n";
    }
    Pointer what = guest.loadPointer(guest.word(guest.loadPointer(standard), 2));
    return text + ": " + guest.string((Pointer) guest.call(what, Type.PTR, standard)) + "\n";
  }
}
