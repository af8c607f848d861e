package dev.assay.analysis.count;

import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One function that ran, with a stand-in for its predicted instructions that can be differentiated.
 * What the arguments decide enters as the averages that the real prediction gives, and only the
 * guesses vary.
 */
final class Example {
  /**
   * How much single branches and loops count beside the function's total. They keep block counts
   * sensible.
   */
  private static final double DETAIL = 1.5;

  /**
   * The miss, as a logarithm, beyond which a function soon stops pulling: the median is what
   * counts.
   */
  private static final double SCALE = 0.4;

  /** An edge out of a node. Its weight is that of its cues, or without them {@code fixed}. */
  private record Way(BasicBlock to, @Nullable Set<String> cues, double fixed, double taken) {}

  private final Function function;
  private final Function copy;
  private final CountModel model;
  private final List<List<@Nullable WideInt>> calls;
  private final double executed;
  private final Map<BasicBlock, Integer> sizes = new HashMap<>();
  private final Map<BasicBlock, Double> decided = new HashMap<>();
  private final Map<Transition, Double> taken = new HashMap<>();
  private final Map<BasicBlock, List<Way>> ways = new HashMap<>();
  private final Map<Loop, List<BasicBlock>> nodes = new HashMap<>();
  private double correction = 1;

  /**
   * {@code edges} gives the runs of an edge for each call, and {@code executed} the instructions.
   */
  Example(
      Function function,
      List<List<@Nullable WideInt>> calls,
      ToDoubleBiFunction<BasicBlock, BasicBlock> edges,
      double executed) {
    this.function = function;
    this.calls = calls;
    this.executed = executed;
    // With these weights a bounded loop runs to its bound.
    StaticCounts counts =
        new StaticCounts(function, new Weights(Map.of("loop", 2.0, LengthGuess.BOUNDED, 12.0)));
    model = counts.model();
    copy = model.evolution.function();
    List<Prediction> predictions = calls.stream().map(counts::evaluate).toList();
    Iterator<BasicBlock> copies = copy.blocks().iterator();
    for (BasicBlock block : function.blocks()) {
      BasicBlock twin = copies.next();
      sizes.put(twin, block.size());
      decided.put(
          twin,
          predictions.stream()
              .mapToDouble(prediction -> prediction.count(block))
              .average()
              .orElseThrow());
      for (int i = 0; i < block.successors().size(); i++) {
        taken.put(
            new Transition(twin, twin.terminator().successor(i)),
            edges.applyAsDouble(block, block.terminator().successor(i)));
      }
    }
  }

  double executed() {
    return executed;
  }

  /** The real prediction for one call. The stand-in is scaled to agree with it from now on. */
  double predict(Weights weights) {
    StaticCounts counts = new StaticCounts(function, weights);
    double predicted =
        calls.stream()
            .mapToDouble(call -> counts.evaluate(call).instructions(function))
            .average()
            .orElseThrow();
    correction =
        predicted
            / new Pass(cue -> Tape.constant(weights.byCue().getOrDefault(cue, 0.0)))
                .region(null)
                .value;
    return predicted;
  }

  /** Adds the derivatives of this function's loss to the slopes of the weights. */
  void pull(java.util.function.Function<String, Tape.Node> weights, double importance) {
    Pass pass = new Pass(weights);
    Tape.Node total = pass.region(null);
    double miss = Math.log(total.value * correction / executed) / SCALE;
    total.slope = importance * 2 * miss / (1 + miss * miss) / SCALE / total.value;
    pass.details.forEach(
        (node, slope) -> node.slope += slope * DETAIL / Math.sqrt(pass.observations));
    pass.tape.propagate();
  }

  private List<Way> waysOf(BasicBlock block) {
    return ways.computeIfAbsent(
        block,
        _ -> {
          Map<BasicBlock, Double> chances = model.odds.chances(block);
          boolean isDecided = chances.size() > 1 && !model.dependences.ofBranch(block).isUnknown();
          double runs =
              chances.keySet().stream()
                  .mapToDouble(to -> taken.get(new Transition(block, to)))
                  .sum();
          return chances.keySet().stream()
              .map(
                  to -> {
                    double share = runs == 0 ? 0 : taken.get(new Transition(block, to)) / runs;
                    if (isDecided) {
                      return new Way(
                          to,
                          null,
                          runs > 0 ? share : decidedShare(block, to, chances.keySet()),
                          share);
                    }
                    boolean isGiven =
                        chances.size() == 1
                            || BranchOdds.isRare(block, to)
                            || !BranchOdds.weightsOf(block.terminator()).isEmpty();
                    return model.odds.isDoomed(to)
                        ? new Way(to, null, 0, share)
                        : new Way(
                            to,
                            isGiven ? null : model.odds.cues.of(block, to),
                            chances.get(to),
                            share);
                  })
              .toList();
        });
  }

  private double decidedShare(BasicBlock from, BasicBlock to, Set<BasicBlock> targets) {
    double runs = Math.max(1e-9, decided.get(from));
    return to.uniquePredecessor() != null
        ? decided.get(to) / runs
        : Math.max(
            0,
            1
                - targets.stream()
                        .filter(other -> other.uniquePredecessor() != null)
                        .mapToDouble(decided::get)
                        .sum()
                    / runs);
  }

  /** One evaluation of the stand-in. */
  private final class Pass {
    private final Tape tape = new Tape();
    private final java.util.function.Function<String, Tape.Node> weights;
    private final Map<BasicBlock, List<Tape.Node>> factors = new HashMap<>();
    private final Map<Tape.Node, Double> details = new LinkedHashMap<>();
    private int observations;

    Pass(java.util.function.Function<String, Tape.Node> weights) {
      this.weights = weights;
    }

    /** The instructions of one pass through a loop's body, or through the function. */
    Tape.Node region(@Nullable Loop loop) {
      Map<BasicBlock, Tape.Node> onwards = new HashMap<>();
      List<BasicBlock> blocks =
          nodes.computeIfAbsent(
              loop,
              _ ->
                  (loop == null ? model.loops.dominators().reversePostOrder() : loop.blocks())
                      .stream()
                          .filter(block -> model.region(loop).nodeOf(block) == block)
                          .toList());
      for (BasicBlock block : blocks.reversed()) {
        Loop inner = model.loops.loopOf(block);
        List<Tape.Node> shares = new ArrayList<>(List.of(Tape.constant(1e-9)));
        List<Tape.Node> later = new ArrayList<>();
        BiConsumer<BasicBlock, Tape.Node> follow =
            (to, share) -> {
              if (loop == null || loop.contains(to)) {
                shares.add(share);
                later.add(tape.times(share, onwards.getOrDefault(to, Tape.constant(0))));
              }
            };
        if (inner == loop) {
          for (int i = 0; i < waysOf(block).size(); i++) {
            follow.accept(waysOf(block).get(i).to(), factorsOf(block).get(i));
          }
        } else {
          model
              .run(inner)
              .exitChances()
              .keySet()
              .forEach(edge -> follow.accept(edge.to(), exitWeight(model.run(inner), edge)));
        }
        Tape.Node own = inner == loop ? Tape.constant(sizes.get(block)) : whole(inner);
        onwards.put(block, tape.sum(List.of(own, tape.over(tape.sum(later), tape.sum(shares)))));
      }
      return onwards.get(blocks.getFirst());
    }

    private List<Tape.Node> factorsOf(BasicBlock block) {
      return factors.computeIfAbsent(
          block,
          _ -> {
            List<Way> all = waysOf(block);
            List<Tape.Node> result =
                all.stream()
                    .map(
                        way -> way.cues() == null ? Tape.constant(way.fixed()) : factor(way.cues()))
                    .toList();
            Loop loop = model.loops.loopOf(block);
            if (all.stream()
                    .allMatch(
                        way -> way.cues() != null && (loop == null || loop.contains(way.to())))
                && all.stream().anyMatch(way -> way.taken() > 0)) {
              double total = result.stream().mapToDouble(node -> node.value).sum();
              observations++;
              for (int i = 0; i < all.size(); i++) {
                details.put(result.get(i), 1 / total - all.get(i).taken() / result.get(i).value);
              }
            }
            return result;
          });
    }

    private Tape.Node factor(Set<String> cues) {
      return tape.exp(tape.sum(cues.stream().map(weights).toList()));
    }

    private Tape.Node exitWeight(LoopRun run, Transition edge) {
      if (run.hasDecidedExits()) {
        return Tape.constant(taken.get(edge) + 1e-6);
      }
      int index = waysOf(edge.from()).stream().map(Way::to).toList().indexOf(edge.to());
      List<Tape.Node> all = factorsOf(edge.from());
      Tape.Node total = tape.sum(all);
      return edge.from() == run.mainTest() || total.value == 0
          ? Tape.constant(1)
          : tape.over(all.get(index), total);
    }

    /** The instructions of one run of a loop. */
    private Tape.Node whole(Loop loop) {
      LoopRun run = model.run(loop);
      Tape.Node body = region(loop);
      boolean testsFirst = run.mainTest() == loop.header() && loop.latch() != loop.header();
      return tape.sum(
          List.of(
              tape.times(length(loop, run), body),
              testsFirst ? Tape.constant(sizes.get(loop.header())) : body));
    }

    private Tape.Node length(Loop loop, LoopRun run) {
      double entries =
          loop.enteringBlocks().stream()
              .mapToDouble(from -> taken.get(new Transition(from, loop.header())))
              .sum();
      double measured =
          loop.latches().stream()
                  .mapToDouble(from -> taken.get(new Transition(from, loop.header())))
                  .sum()
              / entries;
      double reached =
          loop.enteringBlocks().stream()
              .filter(model.loops.dominators()::isReachable)
              .mapToDouble(from -> decided.get(from) * chanceOf(from, loop.header()))
              .sum();
      double bound = Math.max(0, decided.get(loop.header()) / Math.max(1e-9, reached) - 1);
      if (run.hasDecidedExits() && !run.exitChances().isEmpty()) {
        return Tape.constant(entries > 0 ? measured : bound);
      }
      Tape.Node guess = factor(run.cues());
      BigInteger max = model.evolution.tripCount(loop).maxBackedges();
      double most =
          run.cues().contains(LengthGuess.BOUNDED)
              ? bound
              : max == null ? LoopRun.PLAUSIBLE_LENGTH : max.doubleValue();
      double error = Math.log((1 + Math.min(guess.value, most)) / (1 + measured));
      if (entries > 0) {
        observations++;
        details.put(guess, Math.tanh(error) / (1 + guess.value));
      }
      return guess.value < most ? guess : Tape.constant(most);
    }

    private double chanceOf(BasicBlock from, BasicBlock to) {
      List<Way> all = waysOf(from);
      return all.stream().filter(way -> way.to() == to).mapToDouble(Way::fixed).sum()
          / Math.max(1e-9, all.stream().mapToDouble(Way::fixed).sum());
    }
  }
}
