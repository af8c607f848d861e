package dev.assay.nodes.bytecode;

import dev.assay.specialize.Bits;
import dev.assay.specialize.Block.Move;
import dev.assay.specialize.Known;
import dev.assay.specialize.Term;
import dev.assay.specialize.Variable;
import dev.assay.specialize.Virtual;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The local variables that hold the frame's slots between statements. A slot's form is a term whose
 * leaves are these variables and constants, so a pointer or a vector lies in several, unallocated.
 */
public final class Homes {
  private record Key(int slot, Class<?> type, int ordinal) {}

  private final Map<Key, Variable> variables = new HashMap<>();
  private final boolean keepsVectorsWhole;
  private boolean hasSplitVectors;

  public Homes(boolean keepsVectorsWhole) {
    this.keepsVectorsWhole = keepsVectorsWhole;
  }

  /**
   * The form in which the slot holds the value. {@code number} is the JVM's type for its numbers.
   */
  public Term formOf(int slot, Term value, Class<?> number) {
    return place(slot, value, Object.class, number, new HashMap<>());
  }

  /** Whether any vector has been given a variable for each lane. */
  public boolean hasSplitVectors() {
    return hasSplitVectors;
  }

  private Term place(
      int slot, Term value, Class<?> type, Class<?> number, Map<Class<?>, Integer> used) {
    if (value instanceof Virtual virtual
        && !(keepsVectorsWhole && virtual.type() == long[].class)) {
      hasSplitVectors |= virtual.type() == long[].class;
      return virtual.withParts(
          i -> place(slot, virtual.parts().get(i), virtual.partType(i), number, used));
    }
    if (value instanceof Known) {
      return value;
    }
    Class<?> held = type == long.class ? number : type;
    Variable home =
        variables.computeIfAbsent(
            new Key(slot, held, used.merge(held, 1, Integer::sum)), _ -> Variable.lasting(held));
    return held == type ? home : new Bits(home);
  }

  /** Adds the moves that put the value into the form, and says whether it fits. */
  public static boolean fill(Term form, Term value, List<Move> moves) {
    if (form instanceof Variable home) {
      moves.add(new Move(home, value));
      return true;
    }
    if (form instanceof Bits(Term home)) {
      return fill(
          home,
          value instanceof Bits(Term source) && source.type() == home.type() ? source : value,
          moves);
    }
    if (!(form instanceof Virtual whole)) {
      return form.equals(value);
    }
    Virtual given = whole.matching(value);
    boolean fits = given != null;
    for (int i = 0; given != null && i < whole.parts().size(); i++) {
      fits &= fill(whole.parts().get(i), given.parts().get(i), moves);
    }
    return fits;
  }

  /** A term whose form both values fit. */
  public static Term cover(Term a, Term b) {
    if (a.equals(b)) {
      return a;
    }
    if (a.opened() instanceof Virtual whole && whole.matching(b) != null) {
      Virtual other = (Virtual) b.opened();
      return whole.withParts(i -> cover(whole.parts().get(i), other.parts().get(i)));
    }
    return Variable.lasting(Object.class);
  }

  /** A term whose form other values of the same kind fit too. Only nulls stay constant. */
  public static Term loosened(Term value) {
    return value.opened() instanceof Virtual whole
        ? whole.withParts(i -> loosened(whole.parts().get(i)))
        : value.equals(Known.NULL) ? value : Variable.lasting(Object.class);
  }
}
