package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.abi.Variables;
import dev.assay.builtins.io.FileTable;
import dev.assay.ir.LandingPad;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of the C++ runtime, for one run. */
public final class CxxRuntime implements Routines {
  private final TypeDescriptions types;
  private final Exceptions exceptions;
  private final StandardExceptions standard;
  private final @Nullable StreamObjects streamObjects;
  private final List<Routines> groups = new ArrayList<>();

  /** Writes a message, and gives the exception that ends the program. */
  @FunctionalInterface
  public interface Abort {
    Exit with(String message);
  }

  public CxxRuntime(Guest guest, Variables variables, FileTable streams, Abort abort) {
    types = new TypeDescriptions(guest, variables);
    exceptions = new Exceptions(guest, variables, abort);
    standard = new StandardExceptions(guest, variables, exceptions);
    FreeStore store = new FreeStore(guest, standard);
    groups.addAll(
        List.of(
            store,
            exceptions,
            standard,
            new ObjectRoutines(guest, abort),
            new TreeRoutines(guest),
            new ListRoutines(guest)));
    if (guest.platform().wordBits() != 64) {
      // The layouts and calling conventions of the rest are known here only for 64-bit targets.
      streamObjects = null;
      return;
    }
    StringStorage strings = new StringStorage(guest, store, standard);
    StreamBuffers buffers = new StreamBuffers(guest, variables, streams, strings);
    streamObjects = new StreamObjects(guest, variables, buffers, store);
    groups.addAll(
        List.of(
            new HashRoutines(guest),
            new StringMembers(guest, strings),
            new StringInternals(guest, strings),
            buffers,
            streamObjects,
            new StreamStateMembers(guest),
            new OutputMembers(guest),
            new InputMembers(guest, strings)));
  }

  @Override
  public @Nullable Routine find(String name) {
    for (Routines group : groups) {
      Routine routine = group.find(name);
      if (routine != null) {
        return routine;
      }
    }
    return null;
  }

  public @Nullable Variable variable(String name) {
    Variable found = types.variable(name);
    found = found != null ? found : standard.variable(name);
    return found != null || streamObjects == null ? found : streamObjects.variable(name);
  }

  public @Nullable Object land(Unwind unwind, LandingPad pad, List<Object> clauses) {
    return exceptions.land(unwind, pad, clauses);
  }

  public int typeId(Pointer typeInfo) {
    return exceptions.typeId(typeInfo);
  }

  /** What happens when an exception leaves {@code main}. */
  public Exit uncaught(Unwind unwind) {
    return exceptions.uncaught(unwind);
  }
}
