package dev.assay.transform.cfg;

import dev.assay.analysis.Definedness;
import dev.assay.analysis.simplify.Conditions;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Edges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a chain of comparisons of one integer with constants into one switch.
 *
 * <pre>
 * if (x == 1) A; else if (x == 2 || x == 7) B; else C   =>   switch (x) { 1: A; 2, 7: B; default: C }
 * </pre>
 */
final class ComparisonChains {
  /** Two tests are as fast as any switch, and their order is the programmer's. */
  private static final int MIN_CASES = 3;

  private record Link(BasicBlock block, Cases cases) {}

  private final Site site;

  ComparisonChains(Site site) {
    this.site = site;
  }

  boolean gather(BasicBlock head) {
    Cases first =
        mayBeginChain(head.terminator()) ? Comparison.of(head.terminator(), new HashSet<>()) : null;
    if (first == null) {
      return false;
    }
    List<Link> chain = new ArrayList<>(List.of(new Link(head, first)));
    for (Link next = after(chain.getLast(), chain.getFirst());
        next != null;
        next = after(next, chain.getFirst())) {
      chain.add(next);
    }
    boolean isSwitch = head.terminator() instanceof Switch;
    if ((isSwitch && chain.size() == 1)
        || chain.stream().mapToInt(link -> link.cases().entries().size()).sum() < MIN_CASES) {
      return false;
    }
    Value subject = first.subject();
    // A compare can be sure of its answer although some bits are undef, which a switch never is.
    if (!isSwitch && !Definedness.isNeverUndef(subject)) {
      subject = Builder.before(head.terminator()).freeze(subject);
    }
    site.disturb(head);
    Edges.replaceTerminator(head, join(subject, chain).toSwitch());
    return true;
  }

  /** A lone compare is a chain only if another follows it at once. */
  private static boolean mayBeginChain(Terminator terminator) {
    if (!(terminator instanceof Branch branch && branch.condition() instanceof IntCompare test)) {
      return !(terminator instanceof Jump);
    }
    Instruction next =
        (test.predicate() == IntPredicate.EQ ? branch.ifFalse() : branch.ifTrue()).first();
    return test.predicate().isEquality()
        && (next instanceof IntCompare
            || next instanceof Switch
            || next instanceof Branch
            || Conditions.Junction.of(next) != null);
  }

  /** The default block of a link, if it does nothing but go on comparing. */
  private @Nullable Link after(Link link, Link head) {
    BasicBlock block = link.cases().otherwise();
    if (block.singlePredecessor() != link.block()
        || block == head.block()
        || block.isAddressTaken()) {
      return null;
    }
    Set<Instruction> tests = new HashSet<>();
    Cases cases = Comparison.of(block.terminator(), tests);
    if (cases == null || !Comparison.sameSubject(head.cases().subject(), cases.subject())) {
      return null;
    }
    for (Instruction instruction : block) {
      boolean onlyTests =
          tests.contains(instruction)
              && Lists.allMatch(
                  instruction.users(), user -> user.block() == block && !(user instanceof Phi));
      if (!onlyTests && !(instruction instanceof Terminator)) {
        return null;
      }
    }
    return new Link(block, cases);
  }

  private Cases join(Value subject, List<Link> chain) {
    Map<IntConstant, Cases.Case> entries = new LinkedHashMap<>();
    boolean weighted = Lists.allMatch(chain, link -> link.cases().weighted());
    double share = 1;
    BasicBlock otherwise = chain.getLast().cases().otherwise();
    for (Link link : chain) {
      Map<BasicBlock, BasicBlock> landings = new HashMap<>();
      UnaryOperator<BasicBlock> landing =
          target ->
              link.block() == chain.getFirst().block()
                  ? target
                  : landings.computeIfAbsent(target, _ -> landing(link.block(), target));
      for (Cases.Case entry : link.cases().entries()) {
        entries.putIfAbsent(
            entry.value(),
            new Cases.Case(entry.value(), landing.apply(entry.target()), share * entry.share()));
      }
      share *= link.cases().otherwiseShare();
      otherwise = link.block() == chain.getLast().block() ? landing.apply(otherwise) : otherwise;
    }
    return new Cases(subject, List.copyOf(entries.values()), otherwise, share, weighted);
  }

  /** A block without phis that does what an edge did, so that the head can branch to it. */
  private BasicBlock landing(BasicBlock from, BasicBlock target) {
    site.revisit(target);
    return target.first() instanceof Phi ? Edges.split(from, target, "switch.edge") : target;
  }
}
