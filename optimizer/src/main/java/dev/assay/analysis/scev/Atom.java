package dev.assay.analysis.scev;

import dev.assay.ir.Type;
import dev.assay.ir.flow.Loop;
import org.jspecify.annotations.Nullable;

/** A variable of a {@link Polynomial}: a whole number that does not wrap. */
public sealed interface Atom extends Comparable<Atom> {
  /** The bits of an expression, read as a signed or an unsigned number. */
  record Reading(Scev scev, boolean signed) implements Atom {
    @Override
    public long rank() {
      return 2L * scev.id + (signed ? 0 : 1);
    }

    // Written out because proofs ask these more than anything else.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Reading that && scev == that.scev && signed == that.signed;
    }

    @Override
    public int hashCode() {
      return (int) rank();
    }

    @Override
    public String toString() {
      boolean compound =
          scev instanceof Scev.Add || scev instanceof Scev.Mul || scev instanceof Scev.UDiv;
      return compound ? "(" + scev + ")" : scev.toString();
    }
  }

  /** The number of a loop's current iteration, from 0; after the loop, that of its last. */
  record Iteration(Loop loop) implements Atom {
    @Override
    public long rank() {
      return (1L << 40) + loop.index();
    }

    @Override
    public String toString() {
      return "#" + loop.toString().substring(1);
    }
  }

  /** Whether the atom is settled before the loop starts. */
  default boolean isAvailableAtEntry(Loop loop, Algebra algebra) {
    return algebra.isAvailableAtEntry(
        switch (this) {
          case Reading reading -> reading.scev;
          case Iteration iteration -> algebra.counter(iteration.loop, Type.I64);
        },
        loop);
  }

  /**
   * Tells the atom from all others. Later atoms tend to be bounded by earlier ones: inner
   * iterations come last.
   */
  long rank();

  @Override
  default int compareTo(Atom other) {
    return Long.compare(rank(), other.rank());
  }
}
