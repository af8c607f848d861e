package dev.assay.analysis.scev;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.arith.CastOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.DataLayout;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes expressions in canonical form, by rules that hold for all values of the leaves.
 *
 * <p>Sums are flat, with like terms combined. Small products are multiplied out. A recurrence
 * absorbs whatever is added to it or scales it, if that is available when its loop starts.
 */
public final class Algebra {
  private static final int MAX_DISTRIBUTED_TERMS = 8;
  private static final int MAX_DEGREE = 4;
  private static final Comparator<Scev> CANONICAL_ORDER = (a, b) -> placeOf(a) - placeOf(b);

  /** A term of a sum, as a constant times the rest. */
  public record Term(WideInt coefficient, Scev rest) {}

  private final ExpressionTable table;
  private final Addition addition;
  // The passes ask for the same few results over and over.
  private final LongObjectHashMap<Scev> sums = new LongObjectHashMap<>();
  private final LongObjectHashMap<Scev> products = new LongObjectHashMap<>();

  private final DataLayout layout;

  /** That of the default address space. */
  private final IntType offsetType;

  private final DominatorTree dominators;

  Algebra(DataLayout layout, DominatorTree dominators) {
    this.layout = layout;
    offsetType = layout.indexType(Type.PTR);
    this.dominators = dominators;
    table = new ExpressionTable(dominators);
    addition = new Addition(this, table);
  }

  /** The type in which an expression's arithmetic happens: for a pointer, that of its offsets. */
  public IntType integerType(Type type) {
    return type instanceof IntType integer
        ? integer
        : Type.PTR.equals(type) ? offsetType : layout.indexType(type);
  }

  public int bits(Scev scev) {
    return integerType(scev.type()).bits();
  }

  public Scev constant(WideInt value) {
    return table.constant(value);
  }

  public Scev constant(Type type, long value) {
    return constant(WideInt.of(integerType(type).bits(), value));
  }

  public Scev constant(Type type, BigInteger value) {
    return constant(WideInt.of(integerType(type).bits(), value));
  }

  public Scev unknown(Value value) {
    return value instanceof IntConstant constant
        ? constant(constant.value())
        : table.intern(new Scev.Unknown(value));
  }

  public Scev add(Scev a, Scev b) {
    if (a.isZero() || b.isZero()) {
      return a.isZero() ? b : a;
    }
    if (a instanceof Scev.Const x && b instanceof Scev.Const y) {
      return constant(x.value().add(y.value()));
    }
    Scev sum = sums.get(pair(a, b));
    if (sum == null) {
      sum = shifted(a, b);
      sums.put(pair(a, b), sum);
    }
    return sum;
  }

  /** The commonest sums by far only move the start of a recurrence. */
  private Scev shifted(Scev a, Scev b) {
    return a instanceof Scev.AddRec recurrence
            && recurrence.isAffine()
            && isAvailableAtEntry(b, recurrence.loop())
        ? addRec(recurrence.loop(), add(recurrence.start(), b), recurrence.step())
        : addition.sum(a, b);
  }

  private static long pair(Scev a, Scev b) {
    return ((long) a.id << Integer.SIZE) | b.id;
  }

  static int placeOf(Scev scev) {
    return scev instanceof Scev.Const ? -1 : scev.id;
  }

  static Scev[] toArray(List<Scev> list) {
    Scev[] array = new Scev[list.size()];
    for (int i = 0; i < array.length; i++) {
      array[i] = list.get(i);
    }
    return array;
  }

  public Scev add(Scev a, long b) {
    return add(a, constant(a.type(), b));
  }

  /** The sum of one or more terms, of which at most one is a pointer. */
  public Scev add(List<Scev> terms) {
    return addition.sum(toArray(terms));
  }

  /** The terms of a sum; anything else is its only term. */
  public static List<Scev> termsOf(Scev scev) {
    return scev instanceof Scev.Add ? scev.operands() : List.of(scev);
  }

  /** The factors of a product; anything else is its only factor. */
  public static List<Scev> factorsOf(Scev scev) {
    return scev instanceof Scev.Mul ? scev.operands() : List.of(scev);
  }

  public Term split(Scev term) {
    if (term.split == null) {
      term.split = withoutCoefficient(term);
    }
    return term.split;
  }

  private Term withoutCoefficient(Scev term) {
    if (term instanceof Scev.Const constant) {
      return new Term(constant.value(), constant(term.type(), 1));
    }
    return term instanceof Scev.Mul && term.inputs[0] instanceof Scev.Const constant
        ? new Term(
            constant.value(), productOf(Arrays.copyOfRange(term.inputs, 1, term.inputs.length)))
        : new Term(WideInt.one(bits(term)), term);
  }

  /**
   * Whether an integer that is not a constant has only negative coefficients, and so is better
   * subtracted.
   */
  public boolean isNegated(Scev scev) {
    return !(scev instanceof Scev.Const)
        && !scev.isPointer()
        && Lists.allMatch(
            termsOf(scev),
            term ->
                split(term).coefficient().isNegative() && !split(term).coefficient().isSignedMin());
  }

  /**
   * What gives {@code product} when multiplied by {@code factor}, if that is plain from their
   * terms; else null.
   */
  public @Nullable Scev exactQuotient(Scev product, Scev factor) {
    if (factor.isZero()) {
      return null;
    }
    if (factor.isOne() || factor == product) {
      return factor == product ? constant(product.type(), 1) : product;
    }
    List<Scev> terms = termsOf(product);
    if (factor instanceof Scev.Add) {
      Scev ratio = termQuotient(terms.getLast(), termsOf(factor).getLast());
      return ratio != null && mul(ratio, factor) == product ? ratio : null;
    }
    List<Scev> quotients = new ArrayList<>();
    for (Scev term : terms) {
      Scev quotient = termQuotient(term, factor);
      if (quotient == null) {
        return null;
      }
      quotients.add(quotient);
    }
    return add(quotients);
  }

  private @Nullable Scev termQuotient(Scev term, Scev factor) {
    Term top = split(term);
    Term bottom = split(factor);
    if (!top.coefficient().srem(bottom.coefficient()).isZero()) {
      return null;
    }
    List<Scev> rest = new ArrayList<>(factorsOf(top.rest()));
    for (Scev part : factorsOf(bottom.rest())) {
      if (!part.isOne() && !rest.remove(part)) {
        return null;
      }
    }
    rest.add(constant(top.coefficient().sdiv(bottom.coefficient())));
    return mul(rest);
  }

  public Scev negate(Scev scev) {
    if (scev.negation == null) {
      scev.negation = mul(constant(scev.type(), -1), scev);
    }
    return scev.negation;
  }

  /** {@code a - b}. The difference of two pointers is that of their addresses. */
  public Scev subtract(Scev a, Scev b) {
    if (a == b) {
      return constant(a.type(), 0);
    }
    return b.isPointer() ? subtract(address(a), address(b)) : add(a, negate(b));
  }

  public Scev mul(List<Scev> factors) {
    Scev product = factors.getFirst();
    for (int i = 1; i < factors.size(); i++) {
      product = mul(product, factors.get(i));
    }
    return product;
  }

  public Scev mul(Scev a, Scev b) {
    if (a.isZero() || b.isOne()) {
      return a;
    }
    if (b.isZero() || a.isOne()) {
      return b;
    }
    if (a instanceof Scev.Const x && b instanceof Scev.Const y) {
      return constant(x.value().mul(y.value()));
    }
    Scev product = products.get(pair(a, b));
    if (product == null) {
      product = multiplyOut(a, b);
      products.put(pair(a, b), product);
    }
    return product;
  }

  private Scev multiplyOut(Scev a, Scev b) {
    boolean scaling = a instanceof Scev.Const || b instanceof Scev.Const;
    int pairs = termsOf(a).size() * termsOf(b).size();
    if (pairs > 1 && (scaling || pairs <= MAX_DISTRIBUTED_TERMS)) {
      Scev[] terms = new Scev[pairs];
      int next = 0;
      for (Scev term : termsOf(a)) {
        for (Scev other : termsOf(b)) {
          terms[next++] = mul(term, other);
        }
      }
      return addition.sum(terms);
    }
    Scev.AddRec recurrence = latestRecurrence(a, b);
    Scev product = recurrence == null ? null : mulRecurrence(recurrence, recurrence == a ? b : a);
    return product != null ? product : mulFactors(a, b);
  }

  private Scev mulFactors(Scev a, Scev b) {
    WideInt coefficient = WideInt.one(bits(a));
    List<Scev> factors = new ArrayList<>(a.inputs.length + b.inputs.length + 2);
    for (Scev given : List.of(a, b)) {
      for (Scev factor : factorsOf(given)) {
        if (factor instanceof Scev.Const constant) {
          coefficient = coefficient.mul(constant.value());
        } else {
          factors.add(factor);
        }
      }
    }
    if (coefficient.isZero() || factors.isEmpty()) {
      return constant(coefficient);
    }
    if (!coefficient.isOne()) {
      factors.add(constant(coefficient));
    }
    factors.sort(CANONICAL_ORDER);
    return productOf(toArray(factors));
  }

  private @Nullable Scev mulRecurrence(Scev.AddRec recurrence, Scev other) {
    Loop loop = recurrence.loop();
    if (isAvailableAtEntry(other, loop)) {
      return addRec(loop, Lists.map(recurrence.operands(), part -> mul(part, other)));
    }
    if (!(other instanceof Scev.AddRec second)
        || second.loop() != loop
        || recurrence.operands().size() + second.operands().size() - 2 > MAX_DEGREE) {
      return null;
    }
    // The product rule for differences: (f + df)(g + dg) - fg = f dg + df g + df dg.
    Scev df = difference(recurrence);
    Scev dg = difference(second);
    Scev growth = addition.sum(mul(recurrence, dg), mul(df, second), mul(df, dg));
    return accumulate(loop, mul(recurrence.start(), second.start()), growth);
  }

  private Scev productOf(Scev[] factors) {
    return factors.length == 1 ? factors[0] : table.intern(new Scev.Mul(factors));
  }

  public Scev udiv(Scev dividend, Scev divisor) {
    if (divisor.isOne()) {
      return dividend;
    }
    if (divisor instanceof Scev.Const by && !by.isZero()) {
      if (dividend instanceof Scev.Const constant) {
        return constant(constant.value().udiv(by.value()));
      }
      if (dividend instanceof Scev.UDiv inner
          && inner.divisor() instanceof Scev.Const first
          && first.value().activeBits() + by.value().activeBits() <= bits(dividend)) {
        return udiv(inner.dividend(), mul(first, by));
      }
    }
    return table.intern(new Scev.UDiv(dividend, divisor));
  }

  public Scev minMax(Extremum kind, Scev a, Scev b) {
    return minMax(kind, List.of(a, b));
  }

  public Scev minMax(Extremum kind, List<Scev> operands) {
    int bits = bits(operands.getFirst());
    WideInt neutral = kind.limit(bits).not();
    WideInt bound = neutral;
    Set<Scev> distinct = new LinkedHashSet<>();
    for (Scev operand : operands) {
      for (Scev part :
          operand instanceof Scev.MinMax inner && inner.kind() == kind
              ? inner.operands()
              : List.of(operand)) {
        if (part instanceof Scev.Const constant) {
          bound = kind.apply(bound, constant.value());
        } else {
          distinct.add(part);
        }
      }
    }
    if (distinct.isEmpty() || bound.equals(kind.limit(bits))) {
      return constant(bound);
    }
    Extremum needed = kind == Extremum.UMIN_SEQ && distinct.size() == 1 ? Extremum.UMIN : kind;
    List<Scev> kept = new ArrayList<>(distinct);
    if (!bound.equals(neutral)) {
      kept.addFirst(constant(bound));
    }
    if (needed != Extremum.UMIN_SEQ) {
      kept.sort(CANONICAL_ORDER);
    }
    return kept.size() == 1
        ? kept.getFirst()
        : table.intern(new Scev.MinMax(needed, toArray(kept)));
  }

  /** The least of some iteration numbers of any widths. One after a zero may be poison. */
  public Scev earliest(List<Scev> counts) {
    if (counts.size() == 1 && !(counts.getFirst() instanceof Scev.MinMax)) {
      return counts.getFirst();
    }
    IntType widest = new IntType(counts.stream().mapToInt(this::bits).max().orElseThrow());
    return minMax(Extremum.UMIN_SEQ, Lists.map(counts, count -> resize(count, widest, false)));
  }

  /** A recurrence from coefficients that do not change in the loop. */
  public Scev addRec(Loop loop, List<Scev> coefficients) {
    return recurrence(loop, toArray(coefficients));
  }

  public Scev addRec(Loop loop, Scev start, Scev step) {
    return recurrence(loop, start, step);
  }

  Scev recurrence(Loop loop, Scev... coefficients) {
    int length = coefficients.length;
    while (length > 1 && coefficients[length - 1].isZero()) {
      length--;
    }
    return length == 1
        ? coefficients[0]
        : table.intern(
            new Scev.AddRec(
                loop,
                length == coefficients.length
                    ? coefficients
                    : Arrays.copyOf(coefficients, length)));
  }

  /** The number of the current iteration, from 0. */
  public Scev counter(Loop loop, Type type) {
    return addRec(loop, constant(type, 0), constant(type, 1));
  }

  /** What starts at {@code start} and grows by {@code growth} each time; null if no recurrence. */
  @Nullable Scev accumulate(Loop loop, Scev start, Scev growth) {
    List<Scev> coefficients = new ArrayList<>(List.of(start));
    if (growth instanceof Scev.AddRec inner
        && inner.loop() == loop
        && inner.operands().size() <= MAX_DEGREE) {
      coefficients.addAll(inner.operands());
    } else if (isAvailableAtEntry(growth, loop)) {
      coefficients.add(growth);
    } else {
      return null;
    }
    return addRec(loop, coefficients);
  }

  /** How much a recurrence grows from this iteration to the next. */
  public Scev difference(Scev.AddRec recurrence) {
    return recurrence(
        recurrence.loop(), Arrays.copyOfRange(recurrence.inputs, 1, recurrence.inputs.length));
  }

  /** The value that a recurrence has one iteration later. */
  public Scev next(Scev.AddRec recurrence) {
    Scev[] shifted = recurrence.inputs.clone();
    for (int i = 0; i + 1 < shifted.length; i++) {
      shifted[i] = add(shifted[i], shifted[i + 1]);
    }
    return recurrence(recurrence.loop(), shifted);
  }

  /** The recurrence whose {@link #next} is the one given. */
  public Scev previous(Scev.AddRec recurrence) {
    Scev[] shifted = recurrence.inputs.clone();
    for (int i = shifted.length - 2; i >= 0; i--) {
      shifted[i] = subtract(shifted[i], shifted[i + 1]);
    }
    return recurrence(recurrence.loop(), shifted);
  }

  /** Truncates or extends an integer, as the types require. */
  public Scev resize(Scev scev, IntType type, boolean signed) {
    int from = bits(scev);
    if (from == type.bits()) {
      return scev;
    }
    if (scev instanceof Scev.Const constant) {
      WideInt value = constant.value();
      return constant(
          from < type.bits() ? value.extend(type.bits(), signed) : value.trunc(type.bits()));
    }
    return from < type.bits() ? extend(scev, type, signed) : truncate(scev, type);
  }

  private Scev extend(Scev scev, IntType type, boolean signed) {
    if (scev instanceof Scev.Conversion inner
        && (inner.op() == CastOp.ZEXT || (signed && inner.op() == CastOp.SEXT))) {
      return resize(inner.operand(), type, inner.op() == CastOp.SEXT);
    }
    return conversion(signed ? CastOp.SEXT : CastOp.ZEXT, scev, type);
  }

  private Scev truncate(Scev scev, IntType type) {
    return switch (scev) {
      case Scev.Conversion inner when inner.op() != CastOp.PTRTOINT ->
          resize(inner.operand(), type, inner.op() == CastOp.SEXT);
      case Scev.Add _, Scev.Mul _, Scev.AddRec _ ->
          withOperands(scev, part -> resize(part, type, false));
      case Scev.Const _, Scev.Unknown _, Scev.Conversion _, Scev.UDiv _, Scev.MinMax _ ->
          conversion(CastOp.TRUNC, scev, type);
    };
  }

  /** The address in a pointer, as an integer of its offsets' type. An integer stays as it is. */
  public Scev address(Scev scev) {
    if (!scev.isPointer()) {
      return scev;
    }
    if (scev instanceof Scev.Unknown unknown) {
      return unknown.value() instanceof NullConstant
          ? constant(scev.type(), 0)
          : conversion(CastOp.PTRTOINT, scev, integerType(scev.type()));
    }
    if (scev.address == null) {
      scev.address = withOperands(scev, this::address);
    }
    return scev.address;
  }

  /** The one pointer leaf that a pointer expression is an offset from. */
  public static Scev base(Scev pointer) {
    for (Scev operand : pointer.inputs) {
      if (operand.isPointer()) {
        return base(operand);
      }
    }
    return pointer;
  }

  private Scev conversion(CastOp op, Scev operand, Type type) {
    return table.intern(new Scev.Conversion(op, operand, type));
  }

  /** The same operation on changed operands. */
  public Scev withOperands(Scev scev, UnaryOperator<Scev> change) {
    List<Scev> operands = Lists.map(scev.operands(), change);
    if (operands.equals(scev.operands())) {
      return scev;
    }
    return switch (scev) {
      case Scev.Const _, Scev.Unknown _ -> scev;
      case Scev.Conversion cast ->
          resize(address(operands.getFirst()), (IntType) cast.type(), cast.op() == CastOp.SEXT);
      case Scev.Add _ -> add(operands);
      case Scev.Mul _ -> mul(operands);
      case Scev.UDiv _ -> udiv(operands.getFirst(), operands.getLast());
      case Scev.MinMax choice -> minMax(choice.kind(), operands);
      case Scev.AddRec recurrence -> addRec(recurrence.loop(), operands);
    };
  }

  /** Whether all that the expression needs is settled before the loop starts. */
  public boolean isAvailableAtEntry(Scev scev, Loop loop) {
    BasicBlock anchor = scev.anchor;
    return anchor == null
        || (anchor != loop.header() && dominators.dominates(anchor, loop.header()));
  }

  Scev.@Nullable AddRec latestRecurrence(Scev... candidates) {
    Scev.AddRec latest = null;
    for (Scev candidate : candidates) {
      if (candidate instanceof Scev.AddRec recurrence
          && (latest == null
              || dominators.dominates(latest.loop().header(), recurrence.loop().header()))) {
        latest = recurrence;
      }
    }
    return latest;
  }
}
