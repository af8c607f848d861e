package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import dev.assay.ir.Type;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Brings sums into the canonical form that {@link Algebra} describes. */
final class Addition {
  private final Algebra algebra;
  private final ExpressionTable table;

  Addition(Algebra algebra, ExpressionTable table) {
    this.algebra = algebra;
    this.table = table;
  }

  /** The sum of one or more terms, of which at most one is a pointer. */
  Scev sum(Scev... terms) {
    if (terms.length == 1) {
      return terms[0];
    }
    Scev[] flat = flattened(terms);
    Scev.AddRec recurrence = algebra.latestRecurrence(flat);
    if (recurrence == null) {
      return combineLikeTerms(flat);
    }
    Loop loop = recurrence.loop();
    List<List<Scev>> columns = new ArrayList<>(2);
    List<Scev> rest = new ArrayList<>();
    for (Scev term : flat) {
      if (term instanceof Scev.AddRec same && same.loop() == loop) {
        addToColumns(columns, same.inputs);
      } else if (algebra.isAvailableAtEntry(term, loop)) {
        addToColumns(columns, term);
      } else {
        rest.add(term);
      }
    }
    Scev[] coefficients = new Scev[columns.size()];
    for (int i = 0; i < coefficients.length; i++) {
      List<Scev> column = columns.get(i);
      coefficients[i] =
          column.size() == 2 ? algebra.add(column.get(0), column.get(1)) : algebra.add(column);
    }
    Scev merged = algebra.recurrence(loop, coefficients);
    if (rest.isEmpty()) {
      return merged;
    }
    rest.add(merged);
    return merged instanceof Scev.AddRec same && same.loop() == loop
        ? combineLikeTerms(Algebra.toArray(rest))
        : algebra.add(rest);
  }

  private static Scev[] flattened(Scev[] terms) {
    int length = 0;
    for (Scev term : terms) {
      length += term instanceof Scev.Add ? term.inputs.length : 1;
    }
    Scev[] flat = new Scev[length];
    int next = 0;
    for (Scev term : terms) {
      if (term instanceof Scev.Add) {
        for (Scev inner : term.inputs) {
          flat[next++] = inner;
        }
      } else {
        flat[next++] = term;
      }
    }
    return flat;
  }

  private static void addToColumns(List<List<Scev>> columns, Scev... coefficients) {
    for (int i = 0; i < coefficients.length; i++) {
      if (i == columns.size()) {
        columns.add(new ArrayList<>(2));
      }
      columns.get(i).add(coefficients[i]);
    }
  }

  /** The sum of some terms that are no sums. It overwrites the array. */
  private Scev combineLikeTerms(Scev[] terms) {
    Type type = terms[0].type();
    // The terms come in sorted runs, which suits sorting by insertion.
    for (int i = 0; i < terms.length; i++) {
      Scev term = terms[i];
      int place = Algebra.placeOf(algebra.split(term).rest());
      int at = i;
      for (; at > 0 && Algebra.placeOf(algebra.split(terms[at - 1]).rest()) > place; at--) {
        terms[at] = terms[at - 1];
      }
      terms[at] = term;
    }
    int count = 0;
    for (int next = 0; next < terms.length; ) {
      Scev term = terms[next++];
      Scev rest = algebra.split(term).rest();
      WideInt coefficient = algebra.split(term).coefficient();
      int second = next;
      while (next < terms.length && algebra.split(terms[next]).rest() == rest) {
        coefficient = coefficient.add(algebra.split(terms[next++]).coefficient());
      }
      if (!coefficient.isZero()) {
        terms[count++] =
            next == second
                ? term
                : coefficient.isOne() ? rest : algebra.mul(algebra.constant(coefficient), rest);
      }
    }
    return count == 0
        ? algebra.constant(type, 0)
        : count == 1 ? terms[0] : sumOf(Arrays.copyOf(terms, count));
  }

  private Scev sumOf(Scev[] terms) {
    Type type = terms[0].type();
    for (Scev term : terms) {
      type = term.isPointer() ? term.type() : type;
    }
    return table.intern(new Scev.Add(type, terms));
  }
}
