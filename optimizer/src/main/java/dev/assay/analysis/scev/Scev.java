package dev.assay.analysis.scev;

import dev.assay.arith.CastOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expression in wrapping arithmetic. An {@link Algebra} makes each one once, in a canonical
 * form, so equal expressions are the same object.
 *
 * <p>Expressions carry no wrap flags, because a flag holds only where its instruction runs. Ask a
 * {@link Prover} whether an expression wraps at a given place.
 */
public abstract sealed class Scev {
  private static final int SIZE_CAP = 1 << 20;

  private final Type type;
  private final List<Scev> operands;
  private final int size;
  private final boolean dividesByVariable;
  private @Nullable Set<Object> subjects;

  /** The order of creation, which sorts operands. */
  int id;

  /** The deepest block that defines a leaf or heads a recurrence's loop; null if there is none. */
  @Nullable BasicBlock anchor;

  // What the algebra has worked out already.
  Algebra.@Nullable Term split;
  @Nullable Scev negation;
  @Nullable Scev address;

  private Scev(Type type, List<Scev> operands) {
    this.type = type;
    this.operands = operands;
    int total = 1;
    boolean divides = this instanceof UDiv && !(operands.getLast() instanceof Const);
    for (Scev operand : operands) {
      divides |= operand.dividesByVariable;
      total = Math.min(SIZE_CAP, total + operand.size);
    }
    size = total;
    dividesByVariable = divides;
  }

  /** An integer or a pointer type. */
  public final Type type() {
    return type;
  }

  public final boolean isPointer() {
    return type instanceof PointerType;
  }

  public final List<Scev> operands() {
    return operands;
  }

  /** The number of nodes when written out as a tree. */
  public final int size() {
    return size;
  }

  /** Whether it holds a quotient whose divisor is not a constant, and so may be zero. */
  public final boolean dividesByVariable() {
    return dividesByVariable;
  }

  public final boolean isZero() {
    return this instanceof Const constant && constant.value.isZero();
  }

  public final boolean isOne() {
    return this instanceof Const constant && constant.value.isOne();
  }

  /** This and all that is inside it, each once, outermost first. */
  public final Set<Scev> parts() {
    Set<Scev> parts = new LinkedHashSet<>();
    collect(parts);
    return parts;
  }

  private void collect(Set<Scev> parts) {
    if (parts.add(this)) {
      operands.forEach(operand -> operand.collect(parts));
    }
  }

  /** The IR values that the expression is made of. */
  public final List<Value> leaves() {
    List<Value> leaves = new ArrayList<>();
    for (Object subject : subjects()) {
      if (subject instanceof Value value) {
        leaves.add(value);
      }
    }
    return leaves;
  }

  /** Its leaves, and the loops that it varies with. */
  public final Set<Object> subjects() {
    if (subjects == null) {
      Set<Object> all = new LinkedHashSet<>();
      if (this instanceof Unknown leaf) {
        all.add(leaf.value);
      } else if (this instanceof AddRec recurrence) {
        all.add(recurrence.loop);
      }
      operands.forEach(operand -> all.addAll(operand.subjects()));
      subjects = Collections.unmodifiableSet(all);
    }
    return subjects;
  }

  @Override
  public final String toString() {
    return ScevWriter.write(this);
  }

  /** An integer. */
  public static final class Const extends Scev {
    private final WideInt value;

    Const(WideInt value) {
      super(new IntType(value.width()), List.of());
      this.value = value;
    }

    public WideInt value() {
      return value;
    }
  }

  /** An IR value that is not looked into. */
  public static final class Unknown extends Scev {
    private final Value value;

    Unknown(Value value) {
      super(value.type(), List.of());
      this.value = value;
    }

    public Value value() {
      return value;
    }
  }

  /** A {@code trunc}, {@code zext}, {@code sext} or {@code ptrtoint}. */
  public static final class Conversion extends Scev {
    private final CastOp op;

    Conversion(CastOp op, Scev operand, Type type) {
      super(type, List.of(operand));
      this.op = op;
    }

    public CastOp op() {
      return op;
    }

    public Scev operand() {
      return operands().getFirst();
    }
  }

  /** A sum. A constant comes first; at most one term is a pointer, and the others count bytes. */
  public static final class Add extends Scev {
    Add(Type type, List<Scev> terms) {
      super(type, terms);
    }
  }

  /** A product. A constant comes first. */
  public static final class Mul extends Scev {
    Mul(List<Scev> factors) {
      super(factors.getFirst().type(), factors);
    }
  }

  /** An unsigned quotient, rounded down. */
  public static final class UDiv extends Scev {
    UDiv(Scev dividend, Scev divisor) {
      super(dividend.type(), List.of(dividend, divisor));
    }

    public Scev dividend() {
      return operands().getFirst();
    }

    public Scev divisor() {
      return operands().getLast();
    }
  }

  /** The least or greatest of two or more operands. */
  public static final class MinMax extends Scev {
    private final Extremum kind;

    MinMax(Extremum kind, List<Scev> operands) {
      super(operands.getFirst().type(), operands);
      this.kind = kind;
    }

    public Extremum kind() {
      return kind;
    }
  }

  /**
   * The recurrence {@code {a,+,b,+,c}}, which in iteration k of its loop is {@code a + b*k +
   * c*k*(k-1)/2}. After the loop it keeps the value of the last iteration.
   */
  public static final class AddRec extends Scev {
    private final Loop loop;

    AddRec(Loop loop, List<Scev> coefficients) {
      super(coefficients.getFirst().type(), coefficients);
      this.loop = loop;
    }

    public Loop loop() {
      return loop;
    }

    public Scev start() {
      return operands().getFirst();
    }

    public boolean isAffine() {
      return operands().size() == 2;
    }

    /** The first step, which for an affine recurrence is every step. */
    public Scev step() {
      return operands().get(1);
    }
  }
}
