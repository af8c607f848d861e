package dev.assay.transform.loop;

import dev.assay.analysis.BitFacts;
import dev.assay.analysis.scev.Prover;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Call;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Folds the compares, divisions and extrema of a loop that the ranges of its counters settle. */
final class RangeFolding {
  private RangeFolding() {}

  static void run(Loop loop, ScalarEvolution evolution) {
    Map<Instruction, Value> replacements = new LinkedHashMap<>();
    for (BasicBlock block : loop.ownBlocks()) {
      for (Instruction instruction : block.instructions()) {
        Value simpler =
            instruction.hasUses()
                    && !(instruction instanceof Phi)
                    && followsCounter(instruction, evolution)
                ? fold(instruction, evolution)
                : null;
        if (simpler != null) {
          replacements.put(instruction, simpler);
        }
      }
    }
    // Last first, since a replacement may be an earlier instruction that is itself replaced.
    List.copyOf(replacements.entrySet())
        .reversed()
        .forEach(entry -> entry.getKey().replaceAllUsesWith(entry.getValue()));
  }

  private static boolean followsCounter(Instruction instruction, ScalarEvolution evolution) {
    boolean foldable =
        instruction instanceof IntCompare
            || (instruction instanceof IntBinary binary && binary.op().isDivision())
            || (instruction instanceof Call call && BitFacts.extremumOrder(call) != null);
    return foldable
        && evolution.isAnalyzable(instruction.operand(0).type())
        && (variesWithLoop(instruction.operand(0), evolution)
            || variesWithLoop(instruction.operand(1), evolution))
        && Lists.noneMatch(instruction.operands(), UndefConstant.class::isInstance);
  }

  private static boolean variesWithLoop(Value value, ScalarEvolution evolution) {
    return Lists.anyMatch(evolution.of(value).subjects(), Loop.class::isInstance);
  }

  private static @Nullable Value fold(Instruction instruction, ScalarEvolution evolution) {
    Prover prover = evolution.at(instruction.block());
    Value left = instruction.operand(0);
    Value right = instruction.operand(1);
    if (instruction instanceof IntBinary division) {
      return foldDivision(division, prover);
    }
    IntPredicate predicate =
        instruction instanceof IntCompare compare
            ? compare.predicate()
            : Objects.requireNonNull(BitFacts.extremumOrder((Call) instruction));
    if (instruction instanceof IntCompare) {
      return prover.proves(predicate, left, right)
          ? Constants.TRUE
          : prover.proves(predicate.inverse(), left, right) ? Constants.FALSE : null;
    }
    return prover.proves(predicate.nonStrict(), left, right)
        ? left
        : prover.proves(predicate.nonStrict(), right, left) ? right : null;
  }

  private static @Nullable Value foldDivision(IntBinary division, Prover prover) {
    Value zero = Constants.zero(division.type());
    boolean signed = division.op().isSignedDivision();
    boolean remainder = division.op() == IntOp.SREM || division.op() == IntOp.UREM;
    if (signed
        && !(prover.proves(IntPredicate.SGE, division.left(), zero)
            && prover.proves(IntPredicate.SGE, division.right(), zero))) {
      return null;
    }
    if (prover.proves(
        signed ? IntPredicate.SLT : IntPredicate.ULT, division.left(), division.right())) {
      return remainder ? division.left() : zero;
    }
    return signed
        ? Builder.before(division)
            .named(division.name())
            .binary(
                remainder ? IntOp.UREM : IntOp.UDIV,
                division.left(),
                division.right(),
                division.flags())
        : null;
  }
}
