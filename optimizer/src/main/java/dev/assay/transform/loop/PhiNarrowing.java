package dev.assay.transform.loop;

import dev.assay.analysis.BitFacts;
import dev.assay.arith.CastOp;
import dev.assay.arith.KnownBits;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Cast;
import dev.assay.ir.Constants;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.PassContext;
import dev.assay.transform.loop.expand.Expander;
import java.util.stream.IntStream;

/**
 * Carries a value round a loop in one register, if its type takes several and it fits the first.
 *
 * <pre>
 * %carry = phi i64 [ 0, .. ], [ %high, .. ]   =&gt;   %low = phi i32 [ 0, .. ], [ trunc %high, .. ]
 *                                                  %carry = zext i32 %low to i64
 * </pre>
 */
final class PhiNarrowing {
  private PhiNarrowing() {}

  static void run(Loop loop, PassContext context, CostModel model) {
    IntType word = new IntType(model.registerBits());
    for (Phi phi : loop.header().phis()) {
      if (phi.type() instanceof IntType(int bits)
          && bits > word.bits()
          && IntStream.range(0, phi.incomingCount()).allMatch(i -> fits(phi, i, word))
          && context.decide(decision(phi, word, model))) {
        narrow(phi, word);
      }
    }
  }

  private static boolean fits(Phi phi, int entry, IntType word) {
    Value value = phi.incomingValue(entry);
    KnownBits bits = BitFacts.of(value);
    return !(value instanceof Terminator)
        && !phi.incomingBlock(entry).terminator().isExceptionPad()
        && bits.width() - bits.minLeadingZeros() <= word.bits();
  }

  /** The back end does not see through a phi, so it sets the upper parts to zero each time. */
  private static Decision decision(Phi phi, IntType word, CostModel model) {
    return Decision.byGain(
        "narrow " + Labels.of(phi) + " to " + word,
        phi,
        model.cast(Opcode.TRUNC, phi.type(), word, Expander.COST_KIND),
        Estimate.of(
            "copies of the upper parts", Cost.BASIC.times(model.legalize(phi.type()).parts() - 1)),
        Cost.ZERO);
  }

  private static void narrow(Phi phi, IntType word) {
    Phi low = Builder.before(phi).named(phi.name().isEmpty() ? "" : phi.name() + ".low").phi(word);
    for (BasicBlock from : phi.incomingBlocks()) {
      Value value = phi.valueFrom(from);
      low.addIncoming(
          value instanceof IntConstant constant
              ? Constants.integer(constant.value().trunc(word.bits()))
              : Builder.before(from.terminator()).cast(CastOp.TRUNC, value, word),
          from);
    }
    Cast whole = Builder.afterPhis(phi.block()).from(phi).cast(CastOp.ZEXT, low, phi.type());
    whole.takeName(phi);
    phi.replaceAndErase(whole);
  }
}
