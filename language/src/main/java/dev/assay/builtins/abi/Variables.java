package dev.assay.builtins.abi;

import dev.assay.ir.GlobalValue;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Program;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each library variable one address, whether or not the module declares it. */
public final class Variables {
  /** Finds the definition of a symbol. */
  @FunctionalInterface
  public interface Definitions {
    @Nullable Variable find(String name);
  }

  private final Guest guest;
  private final Definitions definitions;

  public Variables(Guest guest, Definitions definitions) {
    this.guest = guest;
    this.definitions = definitions;
  }

  public @Nullable Variable find(String name) {
    return definitions.find(name);
  }

  public Pointer address(String name) {
    Program program = guest.machine().program();
    GlobalValue declared = program.module().global(name);
    if (declared != null) {
      return (Pointer) program.valueOf(declared);
    }
    Variable variable = Objects.requireNonNull(find(name), name);
    return guest.object(name, variable.size(), variable.fill());
  }

  /** Fills the module's own object for a symbol, if the library defines that symbol. */
  public boolean initialize(String name, Allocation object) {
    Variable variable = find(name);
    if (variable == null) {
      return false;
    }
    // The module may have declared it constant, so it is built elsewhere.
    Allocation draft =
        new Allocation(Allocation.Kind.LIBRARY, object.base(), object.size(), name, true);
    variable.fill().accept(draft.start());
    guest.memory().contents().copy(object, 0, draft, 0, object.size());
    return true;
  }
}
