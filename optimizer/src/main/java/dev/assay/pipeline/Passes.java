package dev.assay.pipeline;

import dev.assay.cost.CostModel;
import dev.assay.pass.Pass;
import dev.assay.pass.Tunable;
import dev.assay.source.InputException;
import dev.assay.source.Suggestion;
import dev.assay.transform.cfg.SimplifyCfg;
import dev.assay.transform.loop.IndVars;
import dev.assay.transform.loop.Lcssa;
import dev.assay.transform.loop.Licm;
import dev.assay.transform.loop.LoopDeletion;
import dev.assay.transform.loop.LoopRotate;
import dev.assay.transform.loop.LoopSimplify;
import dev.assay.transform.loop.LoopUnroll;
import dev.assay.transform.loop.reduce.LoopReduce;
import dev.assay.transform.reassociate.Reassociate;
import dev.assay.transform.scalar.Dce;
import dev.assay.transform.scalar.EarlyCse;
import dev.assay.transform.scalar.InstSimplify;
import dev.assay.transform.scalar.Sroa;
import dev.assay.transform.vector.SlpVectorizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The registry of passes. */
public final class Passes {
  /**
   * Joined conditions cost more instructions than they save, unless one compare is left. Selects
   * pay only where the branch would be mispredicted, and the phi of a sunk instruction often needs
   * a copy.
   */
  private static final String CONTROL_FLOW =
      "simplifycfg<no-merge-conditions;no-speculate-steady;no-sink-for-size>";

  /** Only removes the empty blocks that the loop passes leave. */
  private static final String TIDYING =
      "simplifycfg<no-speculate-blocks;no-merge-conditions;no-merge-bounds;no-thread-jumps;"
          + "no-hoist-common-insts;no-sink-common-insts>";

  private static final List<String> DEFAULT_PIPELINE =
      List.of(
          // Values instead of slots, and the plainest shape for the loop passes to read.
          "sroa,early-cse," + CONTROL_FLOW + ",reassociate",
          // Counters are widened by loop-reduce, which prices them together and with their
          // registers.
          "loop-rotate,licm,indvars<no-widen>,loop-deletion,loop-unroll",
          // Unrolling makes indices constant, which frees more slots and lines up stores.
          "sroa,early-cse," + CONTROL_FLOW + ",instsimplify,slp-vectorizer,reassociate",
          // Strength reduction picks the registers, so nothing may regroup its result.
          "licm,loop-reduce," + TIDYING + ",dce");

  private Passes() {}

  /** The passes that run when none are named. */
  public static List<Pass> defaultPipeline() {
    return PassList.parse(String.join(",", DEFAULT_PIPELINE));
  }

  /** The passes that print an analysis. */
  public static List<Pass> printers() {
    return Printers.all();
  }

  /** Every pass that transforms. */
  public static List<Pass> all() {
    List<Pass> passes = new ArrayList<>();
    passes.add(new Sroa());
    passes.add(new InstSimplify());
    passes.add(new EarlyCse());
    passes.add(new Dce());
    passes.add(new Reassociate());
    passes.add(new SlpVectorizer());
    passes.add(new SimplifyCfg());
    passes.add(new LoopSimplify());
    passes.add(new Lcssa());
    passes.add(new LoopRotate());
    passes.add(new Licm());
    passes.add(new IndVars());
    passes.add(new LoopDeletion());
    passes.add(LoopUnroll.completeOrPartial());
    passes.add(LoopUnroll.completeOnly());
    passes.add(new LoopReduce());
    return passes;
  }

  /** The tunables of all passes, each once. */
  public static List<Tunable<?>> tunables() {
    Map<String, Tunable<?>> byName = new LinkedHashMap<>();
    all().forEach(pass -> pass.tunables().forEach(tunable -> byName.put(tunable.name(), tunable)));
    return List.copyOf(byName.values());
  }

  /**
   * The model for what the passes leave. {@code loop-reduce} takes the place of the back end's own.
   */
  public static CostModel modelAfter(List<Pass> passes, CostModel model) {
    return passes.stream().anyMatch(LoopReduce.class::isInstance)
        ? model.withoutStrengthReduction()
        : model;
  }

  /** The pass of that name. */
  public static Pass named(String name) {
    List<Pass> passes = Stream.concat(all().stream(), printers().stream()).toList();
    List<String> names = passes.stream().map(Pass::name).toList();
    if (!names.contains(name)) {
      String suggestion = Suggestion.didYouMean(name, names);
      throw new InputException(
          "unknown pass '"
              + name
              + "'"
              + (suggestion.isEmpty() ? "; 'assay opt --print-passes' lists them" : suggestion));
    }
    return passes.get(names.indexOf(name));
  }
}
