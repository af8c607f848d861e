package dev.assay.transform.cfg;

import dev.assay.analysis.Effects;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Unreachable;
import dev.assay.transform.edit.Edges;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves an instruction that every successor of a branch or switch has near its start to before it.
 *
 * <pre>
 * if (c) { x = *p; f(x); } else { y = *p; g(y); }   =>   x = *p; if (c) f(x); else g(x);
 * </pre>
 */
final class Hoisting {
  /** How many instructions that stay behind a twin is looked for past. */
  private static final int WINDOW = 12;

  private final Site site;

  Hoisting(Site site) {
    this.site = site;
  }

  boolean hoist(BasicBlock head) {
    Terminator terminator = head.terminator();
    if (!(terminator instanceof Branch || terminator instanceof Switch)
        || !site.allows(Feature.HOIST_COMMON_INSTS)) {
      return false;
    }
    List<BasicBlock> arms = armsOf(terminator);
    if (arms.size() < 2) {
      return false;
    }
    boolean changed = false;
    for (List<Instruction> twins = find(arms); twins != null; twins = find(arms)) {
      twins.getFirst().insertBefore(terminator);
      Twins.merge(twins);
      changed = true;
    }
    if (Lists.allMatch(arms, arm -> endsAlike(arm, arms.getFirst()))) {
      site.disturb(head);
      Edges.jumpTo(head, arms.getFirst());
      return true;
    }
    if (changed) {
      arms.forEach(site::disturb);
    }
    return changed;
  }

  /**
   * Whether two blocks are nothing but the same branch, with the same values for the phis after it.
   */
  private static boolean endsAlike(BasicBlock a, BasicBlock b) {
    return (a.first() instanceof Branch || a.first() instanceof Switch)
        && Twins.areIdentical(a.first(), b.first())
        && a.successors().equals(b.successors())
        && a.successors().stream()
            .distinct()
            .flatMap(next -> next.phis().stream())
            .allMatch(phi -> phi.valueFrom(a).equals(phi.valueFrom(b)));
  }

  /** The successors that can be reached; none unless each is this terminator's alone. */
  private static List<BasicBlock> armsOf(Terminator terminator) {
    BasicBlock head = terminator.block();
    List<BasicBlock> arms =
        Lists.distinct(
            Lists.filter(terminator.successors(), arm -> !(arm.first() instanceof Unreachable)));
    return Lists.anyMatch(
            arms, arm -> arm == head || arm.isAddressTaken() || arm.uniquePredecessor() != head)
        ? List.of()
        : arms;
  }

  private static @Nullable List<Instruction> find(List<BasicBlock> arms) {
    Instruction candidate = arms.getFirst().first();
    for (int step = 0; step < WINDOW && candidate != null; step++, candidate = candidate.next()) {
      if (twinIn(arms.get(1), candidate) == null) {
        continue;
      }
      List<Instruction> twins = new ArrayList<>();
      for (BasicBlock arm : arms) {
        Instruction twin = twins.isEmpty() ? candidate : twinIn(arm, candidate);
        if (twin == null) {
          break;
        }
        twins.add(twin);
      }
      if (twins.size() == arms.size() && Lists.allMatch(twins, Hoisting::canRise)) {
        return twins;
      }
    }
    return null;
  }

  private static @Nullable Instruction twinIn(BasicBlock arm, Instruction wanted) {
    Instruction next = arm.first();
    for (int step = 0; step < WINDOW && next != null; step++, next = next.next()) {
      if (Twins.areIdentical(wanted, next)) {
        return next;
      }
    }
    return null;
  }

  /**
   * Whether an instruction may pass all that is before it in its block. Its operands are above,
   * since it has a twin.
   */
  private static boolean canRise(Instruction instruction) {
    if (!Twins.canMerge(instruction)) {
      return false;
    }
    Effects own = Effects.of(instruction);
    for (Instruction earlier = instruction.previous();
        earlier != null;
        earlier = earlier.previous()) {
      Effects other = Effects.of(earlier);
      // Metadata such as !noundef can make even a safe load undefined, so nothing but arithmetic
      // passes a possible exit.
      boolean needsToBeReached = !own.isPure() || own.mayTrap() || instruction instanceof Call;
      if ((!other.alwaysContinues() && needsToBeReached)
          || (other.writes() && !own.isPure())
          || (own.isObservable() && (other.reads() || other.pinned()))) {
        return false;
      }
    }
    return true;
  }
}
