package dev.assay.analysis.scev;

import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.ir.Cast;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lifts a value to a polynomial by way of its instructions' wrap flags. If {@code add nsw} is not
 * poison, it is the true sum of its operands, and they are not poison either.
 */
final class FlagLifter {
  private final ScalarEvolution evolution;
  private final Prover prover;
  private final List<Phi> open = new ArrayList<>();
  private int fuel = 96;

  FlagLifter(ScalarEvolution evolution, Prover prover) {
    this.evolution = evolution;
    this.prover = prover;
  }

  Polynomial lift(Value value, boolean signed) {
    if (value instanceof Phi phi && open.contains(phi)) {
      return itself(phi, signed);
    }
    Polynomial exact =
        value instanceof Instruction instruction && --fuel > 0 && isTransparent(instruction)
            ? byFlags(instruction, signed)
            : null;
    return exact != null ? exact : prover.lift(evolution.of(value), signed);
  }

  private boolean isTransparent(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Value operand = instruction.operand(i);
      if (!evolution.isAnalyzable(operand.type()) || Translator.isUndefined(operand)) {
        return false;
      }
    }
    return true;
  }

  private Polynomial itself(Phi phi, boolean signed) {
    return evolution.algebra().unknown(phi).reading(signed);
  }

  private @Nullable Polynomial byFlags(Instruction instruction, boolean signed) {
    boolean noWrap = instruction.hasFlag(signed ? Flags.NSW : Flags.NUW);
    return switch (instruction) {
      case IntBinary binary when noWrap || binary.hasFlag(Flags.DISJOINT) ->
          arithmetic(binary, signed);
      case IntBinary binary when !signed && binary.hasFlag(Flags.NSW) ->
          ifNonNegative(arithmetic(binary, true));
      case Cast cast ->
          switch (cast.op()) {
            case SEXT ->
                signed ? lift(cast.value(), true) : ifNonNegative(lift(cast.value(), true));
            case ZEXT -> zeroExtension(cast);
            case TRUNC -> noWrap ? lift(cast.value(), signed) : null;
            default -> null;
          };
      case GetElementPtr gep
          when !signed && Flags.hasAny(gep.flags(), Flags.INBOUNDS | Flags.NUSW) ->
          address(gep);
      case Phi phi -> phi(phi, signed);
      default -> null;
    };
  }

  private @Nullable Polynomial ifNonNegative(@Nullable Polynomial signed) {
    return signed != null && open.isEmpty() && prover.isNonNegative(signed) ? signed : null;
  }

  private Polynomial zeroExtension(Cast cast) {
    Polynomial unsigned = lift(cast.value(), false);
    boolean opaque =
        Lists.anyMatch(
            unsigned.atoms(),
            atom ->
                atom instanceof Atom.Reading reading
                    && (reading.scev() instanceof Scev.Add
                        || reading.scev() instanceof Scev.Mul
                        || reading.scev() instanceof Scev.AddRec));
    return opaque && cast.hasFlag(Flags.NNEG) ? lift(cast.value(), true) : unsigned;
  }

  private @Nullable Polynomial arithmetic(IntBinary binary, boolean signed) {
    Polynomial left = lift(binary.left(), signed);
    Polynomial right = lift(binary.right(), signed && binary.op() != IntOp.SHL);
    return switch (binary.op()) {
      case ADD, OR -> left.plus(right);
      case SUB -> left.minus(right);
      case MUL ->
          left.termCount() * right.termCount() <= 12 && degree(left) + degree(right) <= 4
              ? left.times(right)
              : null;
      case SHL ->
          binary.right() instanceof IntConstant count
                  && count.value().limited(count.type().bits()) < count.type().bits()
              ? left.times(Whole.powerOfTwo((int) count.unsignedLong()))
              : null;
      default -> null;
    };
  }

  private static int degree(Polynomial polynomial) {
    int degree = 0;
    for (int i = 0; i < polynomial.termCount(); i++) {
      degree = Math.max(degree, polynomial.monomialAt(i).degree());
    }
    return degree;
  }

  private @Nullable Polynomial address(GetElementPtr gep) {
    Polynomial sum = lift(gep.base(), false);
    for (Gep.Step step : gep.steps(evolution.layout())) {
      if (step instanceof Gep.Field field) {
        sum = sum.plus(field.offset());
      } else if (step instanceof Gep.Scaled scaled && !scaled.element().isScalable()) {
        sum = sum.plus(lift(scaled.index(), true).times(Whole.of(scaled.stride())));
      } else {
        return null;
      }
    }
    return sum;
  }

  private @Nullable Polynomial phi(Phi phi, boolean signed) {
    Loop loop = evolution.loops().loopHeadedBy(phi.block());
    if (loop == null) {
      return phi.incomingCount() == 1 ? lift(phi.incomingValue(0), signed) : null;
    }
    HeaderPhi cycle = HeaderPhi.of(phi, loop);
    if (cycle == null || evolution.affine(phi, loop) == null) {
      return null;
    }
    if (cycle.followsAnother(loop)) {
      // The phi holds what another held one iteration ago, if it also starts one step behind that.
      Atom iteration = new Atom.Iteration(loop);
      Polynomial behind =
          lift(cycle.next(), signed).substitute(iteration, Polynomial.of(iteration).plus(-1));
      return behind.substitute(iteration, Polynomial.ZERO).equals(lift(cycle.start(), signed))
          ? behind
          : null;
    }
    open.add(phi);
    Polynomial step = lift(cycle.next(), signed).minus(itself(phi, signed));
    open.removeLast();
    if (Lists.allMatch(step.atoms(), atom -> atom.isAvailableAtEntry(loop, evolution.algebra()))) {
      return lift(cycle.start(), signed).plus(step.times(Polynomial.of(new Atom.Iteration(loop))));
    }
    return signed ? null : ifNonNegative(phi(phi, true));
  }
}
