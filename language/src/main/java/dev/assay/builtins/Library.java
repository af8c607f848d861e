package dev.assay.builtins;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.cxx.Handlers;
import dev.assay.builtins.libc.MathShortcut;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.LandingPad;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Externals;
import dev.assay.runtime.Handler;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The C library and the C++ runtime of one machine. */
public final class Library implements Externals {
  private final Machine machine;
  private final Host host;

  private final Handlers handlers;

  /** Made when a run first needs it, since most short runs never do. */
  private @Nullable LibraryState state;

  public Library(Machine machine, Host host) {
    this.machine = machine;
    this.host = host;
    this.handlers = new Handlers(machine);
  }

  @Override
  public @Nullable Builtin function(ExternalCall call) {
    Routine routine = state().find(call.name());
    return routine != null
        ? MathShortcut.around(new BoundCall(call, state(), routine), call)
        : null;
  }

  @Override
  public long sizeOf(GlobalVariable declaration, long sizeOfItsType) {
    Variable variable = state().variable(declaration.name());
    return variable != null ? variable.size() : sizeOfItsType;
  }

  @Override
  public boolean initialize(GlobalVariable variable, Allocation object) {
    Variable defined = variable.isDeclaration() ? state().variable(variable.name()) : null;
    if (defined != null) {
      state().guest().initialize(defined, object);
    }
    return defined != null;
  }

  @Override
  public boolean isMissing(GlobalObject weak) {
    return state().find(weak.name()) == null && state().variable(weak.name()) == null;
  }

  @Override
  public @Nullable Object land(Unwind unwind, LandingPad pad, List<Object> clauses) {
    return state().cxx().land(unwind, pad, clauses);
  }

  @Override
  public @Nullable Handler handler(LandingPad pad) {
    return handlers.of(pad);
  }

  @Override
  public void beginProcess() {
    handlers.setOutsideCatches(false);
  }

  @Override
  public Pointer environment() {
    Guest guest = state().guest();
    return guest.loadPointer(guest.variable("environ"));
  }

  @Override
  public int typeId(Pointer typeInfo) {
    return state().cxx().typeId(typeInfo);
  }

  @Override
  public void uncaught(Unwind unwind) {
    throw state().cxx().uncaught(unwind);
  }

  @Override
  public void exit(int status) {
    throw state().exits().exit(status);
  }

  @Override
  public void reset() {
    handlers.setOutsideCatches(true);
    if (state != null) {
      state.close();
    }
    state = null;
  }

  private LibraryState state() {
    if (state == null) {
      state = new LibraryState(machine, host, handlers);
    }
    return state;
  }

  /** A call site outlives a run, so it finds its routine again in each. */
  private final class BoundCall implements Builtin {
    private final ExternalCall call;
    private LibraryState owner;
    private Routine routine;

    BoundCall(ExternalCall call, LibraryState owner, Routine routine) {
      this.call = call;
      this.owner = owner;
      this.routine = routine;
    }

    @Override
    public Object call(Object[] values) {
      if (owner != state) {
        owner = state();
        routine = Objects.requireNonNull(owner.find(call.name()));
      }
      return routine.call(new Arguments(machine, call, values));
    }
  }
}
