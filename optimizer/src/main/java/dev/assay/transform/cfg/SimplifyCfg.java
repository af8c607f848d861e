package dev.assay.transform.cfg;

import dev.assay.analysis.Analyses;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.edit.DeadCode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies control flow until no rule applies.
 *
 * <pre>
 *   br i1 %c, label %then, label %join
 * then:                                           %t = add i32 %a, 1
 *   %t = add i32 %a, 1                      =>    %r = select i1 %c, i32 %t, i32 %a
 *   br label %join
 * join:
 *   %r = phi i32 [ %t, %then ], [ %a, %entry ]
 * </pre>
 *
 * <p>Rules come in tiers, and a tier gets a block only when those above it have none left. So what
 * costs nothing is done first, and a price is asked only of a shape that has settled.
 */
public final class SimplifyCfg implements Pass {
  static final Tunable<Integer> PHI_THRESHOLD =
      Tunable.ofInt(
          "phi-node-folding-threshold",
          2,
          "What speculated code and selects may cost when other paths lead to their join too.");
  static final Tunable<Integer> TWO_ENTRY_THRESHOLD =
      Tunable.ofInt(
          "two-entry-phi-node-folding-threshold",
          4,
          "What they may cost when the join goes away as well.");
  static final Tunable<Integer> BONUS_THRESHOLD =
      Tunable.ofInt(
          "bonus-inst-threshold",
          1,
          "What merging two conditions may cost beyond one compare and one and.");
  static final Tunable<Integer> THREADING_THRESHOLD =
      Tunable.ofInt("jump-threading-threshold", 6, "How much code may be copied to thread a jump.");

  /** LLVM's parameters for what this pass always does or never does. */
  private static final Set<String> WITHOUT_EFFECT =
      Set.of(
          "forward-switch-cond",
          "simplify-cond-branch",
          "switch-to-arithmetic",
          "speculate-unpredictables",
          "hoist-loads-stores-with-cond-faulting");

  /**
   * A change to one block and its neighbours. It first tells the {@link Site} whom it will disturb.
   */
  private interface Rule {
    boolean apply(BasicBlock block);
  }

  private final List<String> parameters;

  /** What the parameters say, which outweighs the options. */
  private final Map<Feature, Boolean> switched = new EnumMap<>(Feature.class);

  private @Nullable Integer bonus;

  public SimplifyCfg() {
    this(List.of());
  }

  private SimplifyCfg(List<String> parameters) {
    this.parameters = parameters;
    for (String parameter : parameters) {
      Feature feature = Feature.named(parameter.replaceFirst("^no-", ""));
      if (feature != null) {
        switched.put(feature, !parameter.startsWith("no-"));
      } else {
        bonus = Integer.valueOf(parameter.substring(parameter.indexOf('=') + 1));
      }
    }
  }

  @Override
  public String name() {
    return "simplifycfg";
  }

  @Override
  public String spelling() {
    return parameters.isEmpty() ? name() : name() + "<" + String.join(";", parameters) + ">";
  }

  @Override
  public List<Tunable<?>> tunables() {
    List<Tunable<?>> tunables =
        new ArrayList<>(
            List.of(PHI_THRESHOLD, TWO_ENTRY_THRESHOLD, BONUS_THRESHOLD, THREADING_THRESHOLD));
    Stream.of(Feature.values()).forEach(feature -> tunables.add(feature.tunable()));
    return tunables;
  }

  @Override
  public Pass with(String parameter) {
    String keyword = parameter.replaceFirst("^no-", "");
    if (WITHOUT_EFFECT.contains(keyword)) {
      return this;
    }
    if (!parameter.matches(BONUS_THRESHOLD.name() + "=\\d{1,9}")
        && Feature.named(keyword) == null) {
      return Pass.super.with(parameter);
    }
    return new SimplifyCfg(Stream.concat(parameters.stream(), Stream.of(parameter)).toList());
  }

  @Override
  public void run(Function function, PassContext context) {
    clearDeadPaths(context.analyses());
    Site site =
        new Site(
            function,
            context,
            features(context),
            bonus != null ? bonus : context.value(BONUS_THRESHOLD));
    List<List<Rule>> tiers = tiers(site);
    long version;
    do {
      version = function.modificationCount();
      Returns.merge(function);
      Agenda agenda = site.beginRound(tiers.size());
      for (Agenda.Item item = agenda.next(); item != null; item = agenda.next()) {
        apply(tiers.get(item.tier()), item.block(), site);
      }
    } while (function.modificationCount() != version && clearDeadPaths(context.analyses()));
  }

  /**
   * What no rule can see from one block: dead cycles, and what is undefined anywhere in a block.
   * Returns whether there was any.
   */
  private static boolean clearDeadPaths(Analyses analyses) {
    Function function = analyses.function();
    long version = function.modificationCount();
    UndefinedPaths.cutBlocks(function);
    DeadCode.removeUnreachableBlocks(function, analyses.dominators().order());
    return function.modificationCount() != version;
  }

  private static void apply(List<Rule> rules, BasicBlock block, Site site) {
    for (Rule rule : rules) {
      if (rule.apply(block)) {
        site.disturb(block);
        return;
      }
    }
  }

  private static List<List<Rule>> tiers(Site site) {
    var empty = new EmptyBlocks(site);
    var undefined = new UndefinedPaths(site);
    var sinking = new Sinking(site);
    var switches = new Switches(site);
    var threading = new JumpThreading(site);
    List<Rule> tidying =
        List.of(
            empty::eraseUnreachable,
            new KnownTerminators(site)::fold,
            new RedundantPhis(site)::remove,
            undefined::avoid,
            new Invokes(site)::simplify,
            empty::forward);
    List<Rule> reshaping =
        List.of(
            switches::prune,
            threading::threadByValues,
            new Hoisting(site)::hoist,
            sinking::sinkDiamond,
            sinking::sinkInto);
    List<Rule> dispatching = List.of(new ComparisonChains(site)::gather);
    List<Rule> flattening =
        List.of(
            new SwitchToLookup(site)::convert,
            new SwitchToSelect(site)::convert,
            switches::toBranch,
            new Flattening(site)::flatten);
    return List.of(
        tidying,
        List.of(empty::merge),
        reshaping,
        dispatching,
        flattening,
        List.of(new MergedConditions(site)::merge),
        List.of(threading::threadByTests));
  }

  private Set<Feature> features(PassContext context) {
    Set<Feature> enabled = EnumSet.noneOf(Feature.class);
    for (Feature feature : Feature.values()) {
      if (switched.getOrDefault(feature, context.value(feature.tunable()))) {
        enabled.add(feature);
      }
    }
    return enabled;
  }
}
