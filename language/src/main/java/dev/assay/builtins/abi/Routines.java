package dev.assay.builtins.abi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group of library symbols. Each is a case of a switch, so that only those used are linked. */
public interface Routines {
  default @Nullable Routine find(String name) {
    return null;
  }

  default @Nullable Variable variable(String name) {
    return null;
  }

  /** The groups as one, in which the first to define a symbol wins. */
  static Routines of(List<Routines> groups) {
    return new Routines() {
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

      @Override
      public @Nullable Variable variable(String name) {
        for (Routines group : groups) {
          Variable variable = group.variable(name);
          if (variable != null) {
            return variable;
          }
        }
        return null;
      }
    };
  }
}
