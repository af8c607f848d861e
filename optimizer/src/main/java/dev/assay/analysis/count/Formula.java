package dev.assay.analysis.count;

import dev.assay.analysis.scev.Polynomial;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A count, in terms of a function's arguments and of the iteration numbers of the loops around it.
 * Formulas share their parts, and are compared by identity. {@code toString} writes one out.
 */
public abstract sealed class Formula {
  private static final int SIZE_CAP = 1 << 20;

  private final boolean exact;
  private final BitSet loops;
  private final int size;

  private Formula(boolean exact, BitSet ownLoops, List<Formula> parts, @Nullable Loop bound) {
    boolean allExact = exact;
    int total = 1;
    loops = (BitSet) ownLoops.clone();
    for (Formula part : parts) {
      allExact &= part.exact;
      total = Math.min(SIZE_CAP, total + part.size);
      loops.or(part.loops);
    }
    if (bound != null) {
      loops.clear(bound.index());
    }
    this.exact = allExact;
    size = total;
  }

  private Formula(List<Formula> parts, @Nullable Loop bound) {
    this(true, new BitSet(), parts, bound);
  }

  /** Whether nothing in the formula is a guess. */
  public final boolean isExact() {
    return exact;
  }

  final boolean variesIn(Loop loop) {
    return loops.get(loop.index());
  }

  final int size() {
    return size;
  }

  /** The indices of the loops with whose iterations the formula varies. */
  final BitSet loops() {
    return loops;
  }

  @Override
  public final String toString() {
    return FormulaWriter.write(this);
  }

  /** A fixed amount. */
  static final class Fixed extends Formula {
    final Amount amount;

    Fixed(Amount amount) {
      super(amount.exact(), new BitSet(), List.of(), null);
      this.amount = amount;
    }
  }

  /** {@code numerator / denominator}; {@code otherwise} serves if an atom's value is not given. */
  static final class Closed extends Formula {
    final Polynomial numerator;
    final BigInteger denominator;
    final Formula otherwise;

    Closed(
        Polynomial numerator,
        BigInteger denominator,
        boolean exact,
        BitSet loops,
        Formula otherwise) {
      super(exact, loops, List.of(), null);
      this.numerator = numerator;
      this.denominator = denominator;
      this.otherwise = otherwise;
    }
  }

  /** 1 if {@code from} branches to {@code to}, else 0; {@code chance} if that cannot be told. */
  static final class Taken extends Formula {
    final BasicBlock from;
    final BasicBlock to;
    final double chance;
    final ScalarEvolution evolution;

    Taken(
        BasicBlock from,
        BasicBlock to,
        double chance,
        Dependence dependence,
        ScalarEvolution evolution) {
      super(dependence.isCertain(), dependence.loops(), List.of(), null);
      this.from = from;
      this.to = to;
      this.chance = chance;
      this.evolution = evolution;
    }
  }

  /** A sum, a product or a minimum. */
  static final class Combination extends Formula {
    enum Kind {
      SUM,
      PRODUCT,
      LEAST
    }

    final Kind kind;
    final List<Formula> parts;

    Combination(Kind kind, List<Formula> parts) {
      super(parts, null);
      this.kind = kind;
      this.parts = List.copyOf(parts);
    }
  }

  /** The sum of {@code body} over some iterations of a loop whose last one is {@code last}. */
  static final class Series extends Formula {
    enum Span {
      ALL,
      BEFORE_LAST,
      LAST
    }

    final Loop loop;
    final Span span;
    final Formula last;
    final Formula body;

    Series(Loop loop, Span span, Formula last, Formula body) {
      super(List.of(last, body), loop);
      this.loop = loop;
      this.span = span;
      this.last = last;
      this.body = body;
    }
  }

  /** The first iteration in which {@code again} is 0, or {@code bound} if that comes sooner. */
  static final class Stop extends Formula {
    final Loop loop;
    final Formula again;
    final @Nullable Formula bound;

    Stop(Loop loop, Formula again, @Nullable Formula bound) {
      super(bound == null ? List.of(again) : List.of(again, bound), loop);
      this.loop = loop;
      this.again = again;
      this.bound = bound;
    }
  }

  /** The runs of a block per iteration or call, which longer formulas refer to by name. */
  static final class Reach extends Formula {
    final BasicBlock block;
    final Formula definition;

    Reach(BasicBlock block, Formula definition) {
      super(definition.exact, definition.loops, List.of(), null);
      this.block = block;
      this.definition = definition;
    }
  }
}
