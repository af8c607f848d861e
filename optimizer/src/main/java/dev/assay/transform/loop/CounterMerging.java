package dev.assay.transform.loop;

import dev.assay.analysis.scev.HeaderPhi;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Phi;
import dev.assay.ir.flow.Loop;
import dev.assay.transform.loop.expand.PoisonCover;
import java.util.ArrayList;
import java.util.List;

/** Replaces a counter by another that always equals it, or whose low bits do. */
final class CounterMerging {
  private static final int MAX_COUNTERS = 64;

  private CounterMerging() {}

  static void run(Loop loop, ScalarEvolution evolution) {
    if (loop.header().phis().size() < 2) {
      return;
    }
    List<HeaderPhi> counters = of(loop, evolution);
    for (HeaderPhi victim : List.copyOf(counters).reversed()) {
      counters.stream()
          .filter(other -> other.phi() != victim.phi() && canReplace(victim, other, evolution))
          .findFirst()
          .ifPresent(
              survivor -> {
                replace(victim, survivor, evolution);
                counters.remove(victim);
              });
    }
  }

  /** The phis of a loop that are recurrences of it. */
  static List<HeaderPhi> of(Loop loop, ScalarEvolution evolution) {
    List<HeaderPhi> counters = new ArrayList<>();
    for (Phi phi : loop.header().phis()) {
      HeaderPhi counter =
          counters.size() < MAX_COUNTERS
                  && evolution.of(phi) instanceof Scev.AddRec recurrence
                  && recurrence.loop() == loop
              ? HeaderPhi.of(phi, loop)
              : null;
      if (counter != null) {
        counters.add(counter);
      }
    }
    return counters;
  }

  private static boolean canReplace(
      HeaderPhi victim, HeaderPhi survivor, ScalarEvolution evolution) {
    Scev kept = evolution.of(survivor.phi());
    if (victim.phi().type() instanceof IntType narrow
        && kept.type() instanceof IntType wide
        && narrow.bits() < wide.bits()) {
      kept = evolution.algebra().resize(kept, narrow, false);
    }
    return kept == evolution.of(victim.phi())
        && ((victim.start().equals(survivor.start()) && stepsAlike(victim, survivor))
            || PoisonCover.replacing(victim.phi(), victim.phi().block().firstNonPhi(), evolution)
                .test(survivor.phi()));
  }

  /** Whether the survivor's increment is the victim's, with no more flags. */
  private static boolean stepsAlike(HeaderPhi victim, HeaderPhi survivor) {
    return victim.next() instanceof Instruction lost
        && survivor.next() instanceof Instruction kept
        && lost.opcode() == kept.opcode()
        && lost.details().equals(kept.details())
        && lost.operandCount() == 2
        && kept.operandCount() == 2
        && !(lost instanceof Phi)
        && lost.operand(0) == victim.phi()
        && kept.operand(0) == survivor.phi()
        && lost.operand(1).equals(kept.operand(1))
        && Flags.has(lost.flags(), kept.flags());
  }

  private static void replace(HeaderPhi victim, HeaderPhi survivor, ScalarEvolution evolution) {
    Phi phi = victim.phi();
    if (stepsAlike(victim, survivor) && victim.next() instanceof Instruction lost) {
      lost.replaceUsesIf(
          survivor.next(), use -> evolution.loops().dominators().dominates(survivor.next(), use));
    }
    phi.replaceAllUsesWith(
        phi.type().equals(survivor.phi().type())
            ? survivor.phi()
            : Builder.after(phi).cast(CastOp.TRUNC, survivor.phi(), phi.type()));
  }
}
