package dev.assay.transform.cfg;

import dev.assay.analysis.BitFacts;
import dev.assay.analysis.simplify.ValueRange;
import dev.assay.arith.KnownBits;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Edges;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Drops the cases of a switch that make no difference, and makes a branch of one that has two ways
 * left.
 */
final class Switches {
  /** An empty block, by what tells it from another. */
  private record Passage(BasicBlock target, List<Value> values) {}

  private static final int MAX_COUNTED_BITS = 20;

  private final Site site;

  Switches(Site site) {
    this.site = site;
  }

  boolean prune(BasicBlock block) {
    if (!(block.terminator() instanceof Switch choice)) {
      return false;
    }
    Cases old = Cases.of(choice);
    KnownBits bits = BitFacts.of(old.subject());
    ValueRange range = ValueRange.of(old.subject());
    Cases shared = withTwinsShared(old);
    Cases cases =
        shared.without(
            entry ->
                entry.target() == shared.otherwise()
                    || !bits.contains(entry.value().value())
                    || !range.contains(entry.value().value()));
    int free = bits.unknownBits().popCount();
    long possible =
        Math.min(
            1L << Math.min(free, MAX_COUNTED_BITS),
            range.span().limited(1L << MAX_COUNTED_BITS) + 1);
    if (!cases.isExhaustive()
        && cases.entries().size() >= possible
        && possible < 1L << MAX_COUNTED_BITS) {
      BasicBlock never =
          block
              .function()
              .insertBlockBefore(
                  cases.otherwise().isEntry() ? block : cases.otherwise(), "default.unreachable");
      never.append(new Unreachable());
      cases = cases.withOtherwise(never);
    }
    if (cases.equals(old)) {
      return false;
    }
    site.disturb(block);
    Edges.replaceTerminator(block, cases.toSwitch());
    return true;
  }

  /**
   * Of the empty blocks that give the same values to the same join, only the first stays in use.
   */
  private static Cases withTwinsShared(Cases cases) {
    Map<Passage, BasicBlock> first = new HashMap<>();
    PhiEntries phis = new PhiEntries();
    UnaryOperator<BasicBlock> shared =
        target ->
            target.first() instanceof Jump jump
                ? first.computeIfAbsent(
                    new Passage(jump.target(), phis.from(target, jump.target())), _ -> target)
                : target;
    BasicBlock otherwise = shared.apply(cases.otherwise());
    List<Cases.Case> entries =
        Lists.map(
            cases.entries(),
            entry -> new Cases.Case(entry.value(), shared.apply(entry.target()), entry.share()));
    return new Cases(cases.subject(), entries, otherwise, cases.otherwiseShare(), cases.weighted());
  }

  boolean toBranch(BasicBlock block) {
    if (!(block.terminator() instanceof Switch choice) || choice.caseCount() == 0) {
      return false;
    }
    Cases cases = Cases.of(choice);
    List<BasicBlock> targets = Lists.distinct(Lists.map(cases.entries(), Cases.Case::target));
    if (cases.isExhaustive() && targets.size() == 1) {
      return replace(block, new Jump(targets.getFirst()));
    }
    if (targets.size() > (cases.isExhaustive() ? 2 : 1)) {
      return false;
    }
    for (BasicBlock target : targets) {
      Cases chosen = cases.without(entry -> entry.target() != target);
      ValueRange range = Ranges.exactly(chosen.values());
      if (range != null && (range.span().isZero() || site.allows(Feature.SWITCH_RANGE_TO_ICMP))) {
        BasicBlock other =
            targets.size() == 1 ? cases.otherwise() : targets.get(1 - targets.indexOf(target));
        Branch branch =
            new Branch(Ranges.test(Builder.before(choice), cases.subject(), range), target, other);
        if (cases.weighted()) {
          Odds.setShares(branch, List.of(1 - chosen.otherwiseShare(), chosen.otherwiseShare()));
        }
        branch.setMetadata("make.implicit", choice.metadata("make.implicit"));
        return replace(block, branch);
      }
    }
    return false;
  }

  private boolean replace(BasicBlock block, Terminator replacement) {
    site.disturb(block);
    Edges.replaceTerminator(block, replacement);
    return true;
  }
}
