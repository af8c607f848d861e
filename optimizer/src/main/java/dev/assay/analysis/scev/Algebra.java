package dev.assay.analysis.scev;

import dev.assay.arith.CastOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.DataLayout;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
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
  private static final Comparator<Scev> CANONICAL_ORDER =
      Comparator.comparingInt(scev -> scev instanceof Scev.Const ? -1 : scev.id);

  /** A term of a sum, as a constant times the rest. */
  public record Term(WideInt coefficient, Scev rest) {}

  private final ExpressionTable table;
  private final Map<Long, Scev> sums = new HashMap<>();
  private final Map<Long, Scev> products = new HashMap<>();

  private final DataLayout layout;

  /** That of the default address space. */
  private final IntType offsetType;

  private final DominatorTree dominators;

  Algebra(DataLayout layout, DominatorTree dominators) {
    this.layout = layout;
    offsetType = layout.indexType(Type.PTR);
    this.dominators = dominators;
    table = new ExpressionTable(dominators);
  }

  /** The type in which an expression's arithmetic happens: for a pointer, that of its offsets. */
  public IntType integerType(Type type) {
    return type instanceof IntType integer
        ? integer
        : type.equals(Type.PTR) ? offsetType : layout.indexType(type);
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
        : table.intern(value, new Scev.Unknown(value));
  }

  public Scev add(Scev a, Scev b) {
    if (a.isZero() || b.isZero()) {
      return a.isZero() ? b : a;
    }
    if (a instanceof Scev.Const x && b instanceof Scev.Const y) {
      return constant(x.value().add(y.value()));
    }
    return remembered(sums, a, b, () -> shifted(a, b));
  }

  /** The commonest sums by far only move the start of a recurrence. */
  private Scev shifted(Scev a, Scev b) {
    return a instanceof Scev.AddRec recurrence
            && recurrence.isAffine()
            && isAvailableAtEntry(b, recurrence.loop())
        ? addRec(recurrence.loop(), add(recurrence.start(), b), recurrence.step())
        : add(List.of(a, b));
  }

  /** The passes ask for the same few results over and over. */
  private static Scev remembered(Map<Long, Scev> results, Scev a, Scev b, Supplier<Scev> compute) {
    // An odd multiplier keeps keys distinct, and spreads small ids over the hash's bits.
    Long key = (((long) a.id << Integer.SIZE) | b.id) * 0x9e3779b97f4a7c15L;
    Scev result = results.get(key);
    if (result == null) {
      result = compute.get();
      results.put(key, result);
    }
    return result;
  }

  public Scev add(Scev a, long b) {
    return add(a, constant(a.type(), b));
  }

  /** The sum of one or more terms, of which at most one is a pointer. */
  public Scev add(List<Scev> terms) {
    if (terms.size() == 1) {
      return terms.getFirst();
    }
    List<Scev> flat = new ArrayList<>();
    terms.forEach(term -> flat.addAll(termsOf(term)));
    Scev.AddRec recurrence = latestRecurrence(flat);
    if (recurrence == null) {
      return sumOf(combineLikeTerms(flat));
    }
    Loop loop = recurrence.loop();
    List<List<Scev>> columns = new ArrayList<>();
    List<Scev> rest = new ArrayList<>();
    for (Scev term : flat) {
      if (term instanceof Scev.AddRec same && same.loop() == loop) {
        addToColumns(columns, same.operands());
      } else if (isAvailableAtEntry(term, loop)) {
        addToColumns(columns, List.of(term));
      } else {
        rest.add(term);
      }
    }
    List<Scev> coefficients = new ArrayList<>(columns.size());
    for (List<Scev> column : columns) {
      coefficients.add(column.size() == 2 ? add(column.getFirst(), column.getLast()) : add(column));
    }
    Scev merged = addRec(loop, coefficients);
    if (rest.isEmpty()) {
      return merged;
    }
    rest.add(merged);
    return merged instanceof Scev.AddRec same && same.loop() == loop
        ? sumOf(combineLikeTerms(rest))
        : add(rest);
  }

  private static void addToColumns(List<List<Scev>> columns, List<Scev> coefficients) {
    for (int i = 0; i < coefficients.size(); i++) {
      if (i == columns.size()) {
        columns.add(new ArrayList<>());
      }
      columns.get(i).add(coefficients.get(i));
    }
  }

  private List<Scev> combineLikeTerms(List<Scev> terms) {
    List<Term> parts = new ArrayList<>(terms.size());
    terms.forEach(term -> parts.add(split(term)));
    parts.sort((a, b) -> CANONICAL_ORDER.compare(a.rest(), b.rest()));
    List<Scev> combined = new ArrayList<>(parts.size());
    for (int i = 0; i < parts.size(); ) {
      Scev rest = parts.get(i).rest();
      WideInt coefficient = parts.get(i++).coefficient();
      while (i < parts.size() && parts.get(i).rest() == rest) {
        coefficient = coefficient.add(parts.get(i++).coefficient());
      }
      if (!coefficient.isZero()) {
        combined.add(coefficient.isOne() ? rest : mul(constant(coefficient), rest));
      }
    }
    return combined.isEmpty() ? List.of(constant(terms.getFirst().type(), 0)) : combined;
  }

  private Scev sumOf(List<Scev> terms) {
    Type type = terms.getFirst().type();
    for (Scev term : terms) {
      type = term.isPointer() ? term.type() : type;
    }
    return terms.size() == 1
        ? terms.getFirst()
        : table.intern(Scev.Add.class, new Scev.Add(type, List.copyOf(terms)));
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
    List<Scev> factors = factorsOf(term);
    if (!(factors.getFirst() instanceof Scev.Const constant)) {
      return new Term(WideInt.one(bits(term)), term);
    }
    return new Term(
        constant.value(),
        factors.size() == 1
            ? constant(term.type(), 1)
            : productOf(factors.subList(1, factors.size())));
  }

  /**
   * Whether an integer that is not a constant has only negative coefficients, and so is better
   * subtracted.
   */
  public boolean isNegated(Scev scev) {
    return !(scev instanceof Scev.Const)
        && !scev.isPointer()
        && termsOf(scev).stream()
            .map(term -> split(term).coefficient())
            .allMatch(coefficient -> coefficient.isNegative() && !coefficient.isSignedMin());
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
    BigInteger[] ratio =
        top.coefficient().signedValue().divideAndRemainder(bottom.coefficient().signedValue());
    List<Scev> rest = new ArrayList<>(factorsOf(top.rest()));
    if (ratio[1].signum() != 0
        || !factorsOf(bottom.rest()).stream().allMatch(part -> part.isOne() || rest.remove(part))) {
      return null;
    }
    rest.add(constant(term.type(), ratio[0]));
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
    return a instanceof Scev.Const x && b instanceof Scev.Const y
        ? constant(x.value().mul(y.value()))
        : remembered(products, a, b, () -> multiplyOut(a, b));
  }

  private Scev multiplyOut(Scev a, Scev b) {
    boolean scaling = a instanceof Scev.Const || b instanceof Scev.Const;
    int pairs = termsOf(a).size() * termsOf(b).size();
    if (pairs > 1 && (scaling || pairs <= MAX_DISTRIBUTED_TERMS)) {
      List<Scev> terms = new ArrayList<>(pairs);
      for (Scev term : termsOf(a)) {
        terms.addAll(mapped(termsOf(b), other -> mul(term, other)));
      }
      return add(terms);
    }
    Scev.AddRec recurrence = latestRecurrence(List.of(a, b));
    Scev product = recurrence == null ? null : mulRecurrence(recurrence, recurrence == a ? b : a);
    return product != null ? product : mulFactors(a, b);
  }

  private Scev mulFactors(Scev a, Scev b) {
    WideInt coefficient = WideInt.one(bits(a));
    List<Scev> factors = new ArrayList<>();
    List<Scev> given = new ArrayList<>(factorsOf(a));
    given.addAll(factorsOf(b));
    for (Scev factor : given) {
      if (factor instanceof Scev.Const constant) {
        coefficient = coefficient.mul(constant.value());
      } else {
        factors.add(factor);
      }
    }
    if (coefficient.isZero() || factors.isEmpty()) {
      return constant(coefficient);
    }
    if (!coefficient.isOne()) {
      factors.add(constant(coefficient));
    }
    factors.sort(CANONICAL_ORDER);
    return productOf(factors);
  }

  private @Nullable Scev mulRecurrence(Scev.AddRec recurrence, Scev other) {
    Loop loop = recurrence.loop();
    if (isAvailableAtEntry(other, loop)) {
      return addRec(loop, mapped(recurrence.operands(), part -> mul(part, other)));
    }
    if (!(other instanceof Scev.AddRec second)
        || second.loop() != loop
        || recurrence.operands().size() + second.operands().size() - 2 > MAX_DEGREE) {
      return null;
    }
    // The product rule for differences: (f + df)(g + dg) - fg = f dg + df g + df dg.
    Scev df = difference(recurrence);
    Scev dg = difference(second);
    Scev growth = add(List.of(mul(recurrence, dg), mul(df, second), mul(df, dg)));
    return accumulate(loop, mul(recurrence.start(), second.start()), growth);
  }

  private Scev productOf(List<Scev> factors) {
    return factors.size() == 1
        ? factors.getFirst()
        : table.intern(Scev.Mul.class, new Scev.Mul(List.copyOf(factors)));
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
    return table.intern(Scev.UDiv.class, new Scev.UDiv(dividend, divisor));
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
        : table.intern(needed, new Scev.MinMax(needed, List.copyOf(kept)));
  }

  /** The least of some iteration numbers of any widths. One after a zero may be poison. */
  public Scev earliest(List<Scev> counts) {
    IntType widest = new IntType(counts.stream().mapToInt(this::bits).max().orElseThrow());
    return minMax(
        Extremum.UMIN_SEQ, counts.stream().map(count -> resize(count, widest, false)).toList());
  }

  /** A recurrence from coefficients that do not change in the loop. */
  public Scev addRec(Loop loop, List<Scev> coefficients) {
    int length = coefficients.size();
    while (length > 1 && coefficients.get(length - 1).isZero()) {
      length--;
    }
    return length == 1
        ? coefficients.getFirst()
        : table.intern(loop, new Scev.AddRec(loop, List.copyOf(coefficients.subList(0, length))));
  }

  public Scev addRec(Loop loop, Scev start, Scev step) {
    return addRec(loop, List.of(start, step));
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
    return addRec(
        recurrence.loop(), recurrence.operands().subList(1, recurrence.operands().size()));
  }

  /** The value that a recurrence has one iteration later. */
  public Scev next(Scev.AddRec recurrence) {
    List<Scev> shifted = new ArrayList<>(recurrence.operands());
    for (int i = 0; i + 1 < shifted.size(); i++) {
      shifted.set(i, add(shifted.get(i), shifted.get(i + 1)));
    }
    return addRec(recurrence.loop(), shifted);
  }

  /** The recurrence whose {@link #next} is the one given. */
  public Scev previous(Scev.AddRec recurrence) {
    List<Scev> shifted = new ArrayList<>(recurrence.operands());
    for (int i = shifted.size() - 2; i >= 0; i--) {
      shifted.set(i, subtract(shifted.get(i), shifted.get(i + 1)));
    }
    return addRec(recurrence.loop(), shifted);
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
    for (Scev operand : pointer.operands()) {
      if (operand.isPointer()) {
        return base(operand);
      }
    }
    return pointer;
  }

  private Scev conversion(CastOp op, Scev operand, Type type) {
    return table.intern(op, new Scev.Conversion(op, operand, type));
  }

  /** The same operation on changed operands. */
  public Scev withOperands(Scev scev, UnaryOperator<Scev> change) {
    List<Scev> operands = mapped(scev.operands(), change);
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

  private static List<Scev> mapped(List<Scev> operands, UnaryOperator<Scev> change) {
    List<Scev> changed = new ArrayList<>(operands);
    changed.replaceAll(change);
    return changed;
  }

  /** Whether all that the expression needs is settled before the loop starts. */
  public boolean isAvailableAtEntry(Scev scev, Loop loop) {
    BasicBlock anchor = scev.anchor;
    return anchor == null
        || (anchor != loop.header() && dominators.dominates(anchor, loop.header()));
  }

  private Scev.@Nullable AddRec latestRecurrence(List<Scev> candidates) {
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
