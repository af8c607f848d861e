package dev.assay.analysis.scev;

import dev.assay.arith.CastOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.Arrays;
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
  private @Nullable List<Object> subjects;

  /** What tells the operation from others: its leaf, loop, operator or class. */
  final Object operator;

  /** The operands again, for the algebra's inner loops. */
  final Scev[] inputs;

  /** Whether it holds a minimum, a maximum or a quotient. */
  final boolean choosesOrDivides;

  /** How deeply minima, maxima, quotients and recurrences nest in it. */
  final int nesting;

  int hash;

  /** The order of creation, which sorts operands. */
  int id;

  /** The deepest block that defines a leaf or heads a recurrence's loop; null if there is none. */
  @Nullable BasicBlock anchor;

  // What the algebra has worked out already.
  Algebra.@Nullable Term split;
  @Nullable Scev negation;
  @Nullable Scev address;

  @Nullable Polynomial signedReading;
  @Nullable Polynomial unsignedReading;

  /** The instructions that the translator has found to have this expression. */
  @Nullable List<Instruction> values;

  private Scev(Object operator, Type type, Scev... inputs) {
    this.operator = operator;
    this.type = type;
    this.inputs = inputs;
    operands = List.of(inputs);
    int total = 1;
    boolean divides = this instanceof UDiv && !(inputs[1] instanceof Const);
    boolean chooses = this instanceof UDiv || this instanceof MinMax;
    int deepest = 0;
    int level = chooses || this instanceof AddRec ? 1 : 0;
    for (Scev operand : inputs) {
      deepest = Math.max(deepest, operand.nesting);
      chooses |= operand.choosesOrDivides;
      divides |= operand.dividesByVariable;
      total = Math.min(SIZE_CAP, total + operand.size);
    }
    size = total;
    dividesByVariable = divides;
    choosesOrDivides = chooses;
    nesting = deepest + level;
  }

  final boolean isSameOperationAs(Scev other) {
    return Arrays.equals(inputs, other.inputs)
        && operator.equals(other.operator)
        && type.equals(other.type);
  }

  /** The number that its bits stand for: a constant, or else one atom. */
  final Polynomial reading(boolean signed) {
    Polynomial reading = signed ? signedReading : unsignedReading;
    if (reading == null) {
      reading =
          this instanceof Const constant
              ? Polynomial.of(constant.value, signed)
              : Polynomial.of(new Atom.Reading(this, signed));
      if (signed) {
        signedReading = reading;
      } else {
        unsignedReading = reading;
      }
    }
    return reading;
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
  public final List<Object> subjects() {
    if (subjects == null) {
      List<Object> all = new ArrayList<>();
      if (this instanceof Unknown || this instanceof AddRec) {
        all.add(operator);
      }
      for (Scev operand : inputs) {
        all.addAll(operand.subjects());
      }
      subjects = List.copyOf(Lists.distinct(all));
    }
    return subjects;
  }

  /** The table's hash is at hand, whereas an identity hash has to be made. */
  @Override
  @SuppressWarnings("EqualsHashCode") // Equal expressions are the same object.
  public final int hashCode() {
    return hash;
  }

  @Override
  public final String toString() {
    return ScevWriter.write(this);
  }

  /** An integer. */
  public static final class Const extends Scev {
    private final WideInt value;

    Const(WideInt value) {
      super(Const.class, new IntType(value.width()));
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
      super(value, value.type());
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
      super(op, type, operand);
      this.op = op;
    }

    public CastOp op() {
      return op;
    }

    public Scev operand() {
      return inputs[0];
    }
  }

  /** A sum. A constant comes first; at most one term is a pointer, and the others count bytes. */
  public static final class Add extends Scev {
    Add(Type type, Scev[] terms) {
      super(Add.class, type, terms);
    }
  }

  /** A product. A constant comes first. */
  public static final class Mul extends Scev {
    Mul(Scev[] factors) {
      super(Mul.class, factors[0].type(), factors);
    }
  }

  /** An unsigned quotient, rounded down. */
  public static final class UDiv extends Scev {
    UDiv(Scev dividend, Scev divisor) {
      super(UDiv.class, dividend.type(), dividend, divisor);
    }

    public Scev dividend() {
      return inputs[0];
    }

    public Scev divisor() {
      return inputs[1];
    }
  }

  /** The least or greatest of two or more operands. */
  public static final class MinMax extends Scev {
    private final Extremum kind;

    MinMax(Extremum kind, Scev[] operands) {
      super(kind, operands[0].type(), operands);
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

    AddRec(Loop loop, Scev[] coefficients) {
      super(loop, coefficients[0].type(), coefficients);
      this.loop = loop;
    }

    public Loop loop() {
      return loop;
    }

    public Scev start() {
      return inputs[0];
    }

    public boolean isAffine() {
      return inputs.length == 2;
    }

    /** The first step, which for an affine recurrence is every step. */
    public Scev step() {
      return inputs[1];
    }
  }
}
