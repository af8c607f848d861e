package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.io.FileTable;
import dev.assay.ir.LandingPad;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of the C++ runtime, for one run. */
public final class CxxRuntime {
  private final Exceptions exceptions;
  private final Routines symbols;

  /** Writes a message, and gives the exception that ends the program. */
  @FunctionalInterface
  public interface Abort {
    Exit with(String message);
  }

  public CxxRuntime(Guest guest, FileTable files, Handlers handlers, Abort abort) {
    exceptions = new Exceptions(guest, handlers, abort);
    StandardExceptions standard = new StandardExceptions(guest, exceptions);
    FreeStore store = new FreeStore(guest, standard);
    List<Routines> groups =
        new ArrayList<>(
            List.of(
                store,
                exceptions,
                standard,
                new TypeDescriptions(guest),
                new ObjectRoutines(guest, abort),
                new TreeRoutines(guest),
                new ListRoutines(guest)));
    // The layouts and calling conventions of the rest are known here only for 64-bit targets.
    if (guest.platform().wordBits() == 64) {
      StringStorage strings = new StringStorage(guest, store, standard);
      StreamBuffers buffers = new StreamBuffers(guest, files, strings);
      groups.addAll(
          List.of(
              new HashRoutines(guest),
              new StringMembers(guest, strings),
              new StringInternals(guest, strings),
              buffers,
              new StreamObjects(guest, buffers, store),
              new StreamStateMembers(guest),
              new Manipulators(guest),
              new OutputMembers(guest),
              new InputMembers(guest, strings),
              new LocaleRoutines(guest, strings),
              new ErrorCategories(guest, strings, standard),
              new CharacterConversions(guest)));
    }
    symbols = Routines.of(groups);
  }

  public Routines symbols() {
    return symbols;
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
