package dev.assay.analysis.scev;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Gep;
import dev.assay.ir.GepExpr;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Select;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns values into expressions, and remembers the way back. */
final class Translator {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_SIZE = 200;

  /** Each level multiplies the work of a proof, and each loop in a chain of loops adds a level. */
  private static final int MAX_NESTING = 12;

  private final ScalarEvolution evolution;
  private final Algebra algebra;

  /** By the instruction's id. */
  private final LongObjectHashMap<Scev> translated = new LongObjectHashMap<>();

  /** A value that is reached again while it is being translated stands for itself. */
  private final List<Instruction> open = new ArrayList<>();

  /** The loops with a header phi in {@link #open}. Their own conditions cannot be used yet. */
  private final List<Loop> unsettled = new ArrayList<>();

  Translator(ScalarEvolution evolution) {
    this.evolution = evolution;
    algebra = evolution.algebra();
  }

  @Nullable Loop outermostUnsettled(BasicBlock block) {
    Loop outermost = null;
    for (Loop loop : unsettled) {
      if (loop.contains(block) && (outermost == null || loop.contains(outermost))) {
        outermost = loop;
      }
    }
    return outermost;
  }

  Scev translate(Value value) {
    if (!evolution.isAnalyzable(value.type())) {
      return algebra.unknown(value);
    }
    if (!(value instanceof Instruction instruction)) {
      Scev address = value instanceof GepExpr gep ? offsetFromBase(gep, null) : null;
      return address == null ? algebra.unknown(value) : address;
    }
    Loop loop = evolution.loops().loopOf(instruction.block());
    if (loop != null && open.isEmpty() && !(instruction instanceof Phi) && !isLoaded(instruction)) {
      // Asked from the middle of a translation, the exit test would meet unfinished values.
      evolution.tripCount(loop);
    }
    Scev scev = translated.get(instruction.id());
    if (scev != null) {
      return scev;
    }
    if (open.size() >= MAX_DEPTH
        || !evolution.loops().dominators().isReachable(instruction.block())
        || open.contains(instruction)) {
      return algebra.unknown(value);
    }
    open.add(instruction);
    scev = usesUndefinedConstant(instruction) ? null : compute(instruction);
    open.removeLast();
    if (scev == null || scev.size() > MAX_SIZE || scev.nesting > MAX_NESTING) {
      scev = algebra.unknown(value);
    }
    translated.put(instruction.id(), scev);
    if (scev.values == null) {
      scev.values = new ArrayList<>(2);
    }
    scev.values.add(instruction);
    return scev;
  }

  /** Nothing has to be proved about what comes straight from memory. */
  private static boolean isLoaded(Instruction instruction) {
    return (instruction instanceof Cast cast ? cast.value() : instruction) instanceof Load;
  }

  /** Each use of {@code undef} may differ, so it cannot be a variable of an expression. */
  private static boolean usesUndefinedConstant(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (isUndefined(instruction.operand(i))) {
        return true;
      }
    }
    return false;
  }

  static boolean isUndefined(Value value) {
    return value instanceof UndefConstant || value instanceof PoisonConstant;
  }

  private @Nullable Scev compute(Instruction instruction) {
    return switch (instruction) {
      case IntBinary binary -> binary(binary);
      case Cast cast -> evolution.isAnalyzable(cast.value().type()) ? cast(cast) : null;
      case GetElementPtr gep -> offsetFromBase(gep, gep.block());
      case Select select when select.type() instanceof IntType -> select(select);
      case Phi phi -> phi(phi);
      case Call call -> intrinsic(call);
      default -> null;
    };
  }

  private @Nullable Scev binary(IntBinary binary) {
    return switch (binary.op()) {
      case ADD -> algebra.add(translate(binary.left()), translate(binary.right()));
      case OR ->
          binary.hasFlag(Flags.DISJOINT)
              ? algebra.add(translate(binary.left()), translate(binary.right()))
              : null;
      case SUB -> algebra.subtract(translate(binary.left()), translate(binary.right()));
      case MUL -> algebra.mul(translate(binary.left()), translate(binary.right()));
      case UDIV -> algebra.udiv(translate(binary.left()), translate(binary.right()));
      case SHL, LSHR, ASHR, AND, XOR, UREM, SDIV, SREM ->
          binary.right() instanceof IntConstant right ? withConstant(binary, right.value()) : null;
    };
  }

  private @Nullable Scev withConstant(IntBinary binary, WideInt constant) {
    int bits = constant.width();
    IntOp op = binary.op();
    if (op.isShift() ? constant.limited(bits) == bits : constant.isZero()) {
      return null;
    }
    Scev left = translate(binary.left());
    Scev right =
        algebra.constant(op.isShift() ? WideInt.oneBit(bits, (int) constant.low()) : constant);
    return switch (op) {
      case SHL -> algebra.mul(left, right);
      case LSHR -> algebra.udiv(left, right);
      case UREM -> remainder(left, right);
      case AND -> mask(binary, left, constant);
      case XOR ->
          constant.isAllOnes()
              ? algebra.subtract(right, left)
              : constant.isSignedMin() ? algebra.add(left, right) : null;
      case ASHR -> arithmeticShift(binary, left, (int) constant.low());
      case SDIV ->
          constant.isPositive() && isNonNegative(binary) ? algebra.udiv(left, right) : null;
      case SREM -> constant.isPositive() && isNonNegative(binary) ? remainder(left, right) : null;
      case ADD, OR, SUB, MUL, UDIV -> null;
    };
  }

  private boolean isNonNegative(IntBinary user) {
    Prover prover = evolution.at(user.block());
    return prover.isNonNegative(prover.lift(user.left(), true));
  }

  private Scev remainder(Scev dividend, Scev divisor) {
    return algebra.subtract(dividend, roundDown(dividend, divisor));
  }

  private Scev roundDown(Scev dividend, Scev divisor) {
    return algebra.mul(algebra.udiv(dividend, divisor), divisor);
  }

  /** A mask of adjacent bits is the difference of two roundings. */
  private @Nullable Scev mask(IntBinary and, Scev left, WideInt mask) {
    int bits = mask.width();
    int low = mask.trailingZeros();
    int high = mask.activeBits();
    if (mask.popCount() != high - low) {
      return null;
    }
    Scev kept = roundDown(left, algebra.constant(WideInt.oneBit(bits, low)));
    if (high == bits) {
      return kept;
    }
    Scev limit = algebra.constant(WideInt.oneBit(bits, high));
    boolean fits = evolution.at(and.block()).proves(IntPredicate.ULT, left, limit);
    return fits ? kept : algebra.subtract(kept, roundDown(left, limit));
  }

  private @Nullable Scev arithmeticShift(IntBinary shift, Scev left, int count) {
    IntType type = (IntType) shift.type();
    if (shift.left() instanceof IntBinary inner
        && inner.op() == IntOp.SHL
        && inner.right().equals(shift.right())) {
      Scev narrow =
          algebra.resize(translate(inner.left()), new IntType(type.bits() - count), false);
      return evolution.at(shift.block()).resize(narrow, type, true);
    }
    return isNonNegative(shift)
        ? algebra.udiv(left, algebra.constant(WideInt.oneBit(type.bits(), count)))
        : null;
  }

  private @Nullable Scev cast(Cast cast) {
    return switch (cast.op()) {
      case TRUNC, PTRTOINT, PTRTOADDR ->
          algebra.resize(algebra.address(translate(cast.value())), (IntType) cast.type(), false);
      case SEXT, ZEXT -> extension(cast);
      case BITCAST -> translate(cast.value());
      default -> null;
    };
  }

  private Scev extension(Cast cast) {
    Scev narrow = translate(cast.value());
    boolean signed = cast.op() == CastOp.SEXT;
    if (narrow instanceof Scev.Unknown) {
      return algebra.resize(narrow, (IntType) cast.type(), signed);
    }
    Prover prover = evolution.at(cast.block());
    return prover.lower(prover.lift(cast, signed), (IntType) cast.type());
  }

  private @Nullable Scev offsetFromBase(Gep gep, @Nullable BasicBlock block) {
    Scev offset = offset(gep, block);
    return offset == null ? null : algebra.add(translate(gep.base()), offset);
  }

  private @Nullable Scev offset(Gep gep, @Nullable BasicBlock block) {
    IntType type = algebra.integerType(gep.type());
    List<Scev> terms = new ArrayList<>();
    terms.add(algebra.constant(type, 0));
    for (Gep.Step step : gep.steps(evolution.layout())) {
      switch (step) {
        case Gep.Field field -> terms.add(algebra.constant(type, field.offset()));
        case Gep.Scaled scaled -> {
          if (scaled.element().isScalable() || !evolution.isAnalyzable(scaled.index().type())) {
            return null;
          }
          terms.add(
              algebra.mul(
                  index(scaled.index(), type, block), algebra.constant(type, scaled.stride())));
        }
      }
    }
    return algebra.add(terms);
  }

  private Scev index(Value index, IntType type, @Nullable BasicBlock block) {
    Scev scev = translate(index);
    if (block == null || algebra.bits(scev) >= type.bits() || scev.operands().isEmpty()) {
      return algebra.resize(scev, type, true);
    }
    Prover prover = evolution.at(block);
    return prover.lower(prover.lift(index, true), type);
  }

  /** {@code a < b ? a + c : b + c} is {@code min(a, b) + c}, and likewise for the maximum. */
  private @Nullable Scev select(Select select) {
    if (!(select.condition() instanceof IntCompare test)
        || !test.left().type().equals(select.type())) {
      return null;
    }
    Scev a = translate(test.left());
    Scev b = translate(test.right());
    IntPredicate ordering = test.predicate();
    if (ordering.isEquality()) {
      if (!b.isZero()) {
        return null;
      }
      ordering = ordering == IntPredicate.EQ ? IntPredicate.ULT : IntPredicate.UGE;
      b = algebra.constant(a.type(), 1);
    }
    Scev ifTrue = translate(select.ifTrue());
    Scev ifFalse = translate(select.ifFalse());
    Scev offset = algebra.subtract(ifTrue, a);
    if (offset instanceof Scev.Const && offset == algebra.subtract(ifFalse, b)) {
      return algebra.add(algebra.minMax(Extremum.picking(ordering), a, b), offset);
    }
    offset = algebra.subtract(ifTrue, b);
    if (offset instanceof Scev.Const && offset == algebra.subtract(ifFalse, a)) {
      return algebra.add(algebra.minMax(Extremum.picking(ordering.inverse()), a, b), offset);
    }
    return null;
  }

  private @Nullable Scev intrinsic(Call call) {
    return switch (call.intrinsic()) {
      case SMAX -> extremum(Extremum.SMAX, call);
      case SMIN -> extremum(Extremum.SMIN, call);
      case UMAX -> extremum(Extremum.UMAX, call);
      case UMIN -> extremum(Extremum.UMIN, call);
      case USUB_SAT -> algebra.subtract(extremum(Extremum.UMAX, call), translate(call.argument(1)));
      case null, default -> null;
    };
  }

  private Scev extremum(Extremum kind, Call call) {
    return algebra.minMax(kind, translate(call.argument(0)), translate(call.argument(1)));
  }

  private @Nullable Scev phi(Phi phi) {
    Loop loop = evolution.loops().loopHeadedBy(phi.block());
    if (loop == null) {
      Value common = phi.commonValue();
      return common != null && evolution.loops().dominators().dominates(common, phi.block().first())
          ? translate(common)
          : null;
    }
    HeaderPhi cycle = HeaderPhi.of(phi, loop);
    if (cycle == null) {
      return null;
    }
    Scev start = translate(cycle.start());
    unsettled.add(loop);
    Scev growth = growth(cycle.next(), phi, loop, new HashSet<>());
    Scev scev =
        growth != null
            ? algebra.accumulate(loop, start, growth)
            : cycle.followsAnother(loop) ? lagging(start, cycle.next(), loop) : null;
    unsettled.removeLast();
    return scev;
  }

  /** A phi that holds what another recurrence was one iteration ago. */
  private @Nullable Scev lagging(Scev start, Value next, Loop loop) {
    if (translate(next) instanceof Scev.AddRec ahead
        && ahead.loop() == loop
        && algebra.previous(ahead) instanceof Scev.AddRec behind
        && behind.start() == start) {
      return behind;
    }
    return null;
  }

  /** {@code value - phi} in the phi's width, if the value is made by adding to the phi. */
  private @Nullable Scev growth(Value value, Phi phi, Loop loop, Set<Value> visited) {
    IntType type = algebra.integerType(phi.type());
    if (value == phi) {
      return algebra.constant(type, 0);
    }
    if (!loop.defines(value)
        || !evolution.isAnalyzable(value.type())
        || algebra.integerType(value.type()).bits() < type.bits()
        || visited.size() >= MAX_DEPTH
        || usesUndefinedConstant((Instruction) value)
        || !visited.add(value)) {
      return null;
    }
    Scev growth =
        switch (value) {
          case IntBinary sum when sum.op() == IntOp.ADD || sum.hasFlag(Flags.DISJOINT) -> {
            Scev left = growth(sum.left(), phi, loop, visited);
            Scev inner = left != null ? left : growth(sum.right(), phi, loop, visited);
            yield inner == null
                ? null
                : algebra.add(
                    inner,
                    algebra.resize(
                        translate(left != null ? sum.right() : sum.left()), type, false));
          }
          case IntBinary difference when difference.op() == IntOp.SUB -> {
            Scev inner = growth(difference.left(), phi, loop, visited);
            yield inner == null
                ? null
                : algebra.subtract(
                    inner, algebra.resize(translate(difference.right()), type, false));
          }
          case GetElementPtr gep -> {
            Scev inner = growth(gep.base(), phi, loop, visited);
            Scev offset = inner == null ? null : offset(gep, gep.block());
            yield inner == null || offset == null ? null : algebra.add(inner, offset);
          }
          case Cast cast
              when cast.type() instanceof IntType && cast.value().type() instanceof IntType ->
              growth(cast.value(), phi, loop, visited);
          case Phi merge when evolution.loops().loopHeadedBy(merge.block()) == null ->
              commonGrowth(merge, phi, loop, visited);
          default -> null;
        };
    // Only a failure is final: both arms of a merge may pass through the same value.
    if (growth != null && !(value instanceof Phi)) {
      visited.remove(value);
    }
    return growth;
  }

  private @Nullable Scev commonGrowth(Phi merge, Phi phi, Loop loop, Set<Value> visited) {
    Scev common = null;
    for (Value incoming : new LinkedHashSet<>(merge.operands())) {
      Scev growth = growth(incoming, phi, loop, visited);
      if (growth == null || (common != null && growth != common)) {
        return null;
      }
      common = growth;
    }
    return common;
  }
}
