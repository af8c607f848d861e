package dev.assay.analysis.scev;

import dev.assay.ir.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A product of atoms. Monomials sort by their greatest atom first, so {@link #ONE} is the least.
 */
final class Monomial implements Comparable<Monomial> {
  static final Monomial ONE = new Monomial(List.of());

  private final List<Atom> atoms;
  private final int degree;

  /** That of the greatest atom, which decides nearly every comparison. */
  private final long rank;

  private Monomial(List<Atom> atoms) {
    this.atoms = atoms;
    degree = atoms.size();
    rank = degree == 0 ? -1 : atoms.get(0).rank();
  }

  static Monomial of(Atom atom) {
    return new Monomial(List.of(atom));
  }

  /** In falling order. */
  List<Atom> atoms() {
    return atoms;
  }

  Atom greatest() {
    return atoms.get(0);
  }

  int degree() {
    return degree;
  }

  Monomial times(Monomial other) {
    List<Atom> both = new ArrayList<>(atoms);
    both.addAll(other.atoms);
    both.sort(Comparator.reverseOrder());
    return new Monomial(List.copyOf(both));
  }

  Monomial without(Atom atom) {
    return atoms.contains(atom)
        ? new Monomial(List.copyOf(Lists.filter(atoms, factor -> !factor.equals(atom))))
        : this;
  }

  @Override
  public int compareTo(Monomial other) {
    if (rank != other.rank) {
      return Long.compare(rank, other.rank);
    }
    for (int i = 1; i < Math.min(degree, other.degree); i++) {
      int order = atoms.get(i).compareTo(other.atoms.get(i));
      if (order != 0) {
        return order;
      }
    }
    return degree - other.degree;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Monomial that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(rank) + degree;
  }
}
