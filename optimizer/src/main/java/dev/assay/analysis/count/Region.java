package dev.assay.analysis.count;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Phi;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.flow.BlockOrder;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One pass through a loop's body, or through the function: an acyclic graph in which each inner
 * loop is one node, named by its header. It knows how often a pass reaches each node and edge.
 */
final class Region {
  private static final int MAX_UNNAMED_SIZE = 12;

  private final CountModel model;
  private final @Nullable Loop loop;
  private final Set<Transition> ignored;
  private final BlockOrder order;
  private final Map<BasicBlock, SequencedMap<Transition, Formula>> shares = new LinkedHashMap<>();
  private final Map<BasicBlock, Formula> reach = new HashMap<>();
  private final Map<Transition, Formula> flow = new HashMap<>();
  private final List<Formula> named = new ArrayList<>();
  private boolean irreducible;

  /** {@code ignored} are the exits that the loop's length accounts for, which no pass takes. */
  Region(CountModel model, @Nullable Loop loop, Set<Transition> ignored) {
    this.model = model;
    this.loop = loop;
    this.ignored = ignored;
    order = model.loops.dominators().order();
    for (BasicBlock block : loop == null ? order.reversePostOrder() : loop.blocks()) {
      Loop inner = model.loops.loopOf(block);
      if (inner == loop) {
        shares.put(block, sharesOfBranch(block));
      } else if (inner != null && inner.header() == block && inner.parent() == loop) {
        shares.put(block, sharesOfLoop(model.run(inner)));
      }
    }
    propagate();
  }

  Formula reach(BasicBlock node) {
    return reach.getOrDefault(node, Formulas.ZERO);
  }

  Formula flow(Transition edge) {
    return flow.getOrDefault(edge, Formulas.ZERO);
  }

  List<Formula> named() {
    return named;
  }

  /** The node that stands for a block of the region. */
  BasicBlock nodeOf(BasicBlock block) {
    BasicBlock node = block;
    for (Loop inner = model.loops.loopOf(block);
        inner != loop && inner != null;
        inner = inner.parent()) {
      node = inner.header();
    }
    return node;
  }

  private boolean staysInPass(BasicBlock target) {
    return loop == null || (loop.contains(target) && target != loop.header());
  }

  private boolean isFollowed(BasicBlock node, Transition edge) {
    boolean retreats = staysInPass(edge.to()) && order.indexOf(edge.to()) <= order.indexOf(node);
    irreducible |= retreats;
    return !retreats && !ignored.contains(edge);
  }

  private SequencedMap<Transition, Formula> sharesOfBranch(BasicBlock block) {
    SequencedMap<Transition, Double> chances = new LinkedHashMap<>();
    model
        .odds
        .chances(block)
        .forEach((target, chance) -> chances.put(new Transition(block, target), chance));
    int targets = chances.size();
    chances.keySet().removeIf(edge -> !isFollowed(block, edge));
    Dependence dependence = chances.size() > 1 ? model.dependences.ofBranch(block) : null;
    if (dependence == null
        || dependence.isUnknown()
        || (chances.size() < targets && !dependence.isCertain())) {
      return guessedShares(chances);
    }
    SequencedMap<Transition, Formula> decided = new LinkedHashMap<>();
    chances.forEach(
        (edge, chance) ->
            decided.put(
                edge, new Formula.Taken(block, edge.to(), chance, dependence, model.evolution)));
    return decided;
  }

  private SequencedMap<Transition, Formula> sharesOfLoop(LoopRun inner) {
    SequencedMap<Transition, Double> chances = new LinkedHashMap<>(inner.exitChances());
    boolean allFollowed =
        !chances.keySet().removeIf(edge -> !isFollowed(inner.loop().header(), edge));
    if (!allFollowed || !inner.hasDecidedExits()) {
      return guessedShares(chances);
    }
    SequencedMap<Transition, Formula> decided = new LinkedHashMap<>();
    chances.keySet().forEach(edge -> decided.put(edge, inner.share(edge)));
    return decided;
  }

  /** A call that returns takes no doomed edge, so a branch with one other way is certain. */
  private SequencedMap<Transition, Formula> guessedShares(
      SequencedMap<Transition, Double> chances) {
    if (!chances.keySet().stream().allMatch(edge -> model.odds.isDoomed(edge.to()))) {
      chances.keySet().removeIf(edge -> model.odds.isDoomed(edge.to()));
    }
    double total = chances.values().stream().mapToDouble(Double::doubleValue).sum();
    SequencedMap<Transition, Formula> guessed = new LinkedHashMap<>();
    chances.forEach(
        (edge, chance) ->
            guessed.put(
                edge,
                chances.size() == 1
                    ? Formulas.ONE
                    : Formulas.guess(total > 0 ? chance / total : 1.0 / chances.size())));
    return guessed;
  }

  private void propagate() {
    Map<BasicBlock, BasicBlock> rejoins = postDominators();
    Map<BasicBlock, List<Transition>> incoming = new HashMap<>();
    shares.forEach(
        (node, outgoing) -> {
          BasicBlock dominator = model.loops.dominators().immediateDominator(node);
          List<Transition> edges = incoming.getOrDefault(node, List.of());
          Formula count;
          if (dominator == null || !staysInPass(node)) {
            count = irreducible ? Formulas.guess(1) : Formulas.ONE;
          } else if (rejoins.get(nodeOf(dominator)) == node) {
            count = reach(nodeOf(dominator));
          } else {
            count =
                edges.isEmpty()
                    ? Formulas.guess(0)
                    : name(node, Formulas.sum(edges.stream().map(this::flow).toList()));
          }
          reach.put(node, count);
          outgoing.forEach(
              (edge, share) -> {
                Formula threaded =
                    share instanceof Formula.Fixed && outgoing.size() > 1
                        ? threadedFlow(node, edges, edge, share)
                        : null;
                flow.put(edge, threaded != null ? threaded : Formulas.product(count, share));
                incoming.computeIfAbsent(edge.to(), _ -> new ArrayList<>()).add(edge);
              });
        });
  }

  private Formula name(BasicBlock node, Formula count) {
    if (count.size() <= MAX_UNNAMED_SIZE) {
      return count;
    }
    named.add(new Formula.Reach(node, count));
    return named.getLast();
  }

  /** A branch on a phi of its own block goes where each incoming constant sends it. */
  private @Nullable Formula threadedFlow(
      BasicBlock node, List<Transition> incoming, Transition edge, Formula share) {
    Terminator terminator = node.terminator();
    if (model.loops.loopHeadedBy(node) != null
        || !(terminator instanceof Branch || terminator instanceof Switch)
        || !(terminator.operand(0) instanceof Phi phi)
        || phi.block() != node
        || incoming.size() * terminator.successorCount() > 64) {
      return null;
    }
    List<Formula> flows = new ArrayList<>();
    for (Transition source : incoming) {
      BasicBlock target =
          phi.valueFrom(source.from()) instanceof IntConstant constant
              ? Frame.target(terminator, constant.value())
              : null;
      if (target == null || ignored.contains(new Transition(node, target))) {
        flows.add(Formulas.product(flow(source), share));
      } else if (target == edge.to()) {
        flows.add(flow(source));
      }
    }
    return Formulas.product(Formulas.guess(1), Formulas.sum(flows));
  }

  /** For each node, the first one that every pass from it must reach; absent if there is none. */
  private Map<BasicBlock, BasicBlock> postDominators() {
    Map<BasicBlock, BasicBlock> after = new HashMap<>();
    for (BasicBlock node : new ArrayList<>(shares.keySet()).reversed()) {
      List<BasicBlock> targets =
          Objects.requireNonNull(shares.get(node)).keySet().stream().map(Transition::to).toList();
      BasicBlock common =
          targets.isEmpty() || !targets.stream().allMatch(this::staysInPass)
              ? null
              : targets.getFirst();
      for (BasicBlock target : targets) {
        BasicBlock other = target;
        while (common != null && common != other) {
          if (other != null && order.indexOf(other) < order.indexOf(common)) {
            other = after.get(other);
          } else {
            common = other == null ? null : after.get(common);
          }
        }
      }
      if (common != null) {
        after.put(node, common);
      }
    }
    return after;
  }
}
