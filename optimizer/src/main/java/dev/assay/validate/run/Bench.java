package dev.assay.validate.run;

import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Profile;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.nodes.CallListener;
import dev.assay.nodes.fast.ComparisonListener;
import dev.assay.runtime.Choices;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.validate.input.Comparisons;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Shape;
import dev.assay.validate.input.Terrain;
import dev.assay.validate.input.World;
import dev.assay.validate.run.Trial.Result;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Two interpreters side by side. It runs trials, and lets a difference stand only if no choice of
 * the source explains it.
 */
public final class Bench implements AutoCloseable {
  private static final int TRIAL_WORK = 150;
  private static final int MAX_GROWTH = 12;
  private static final int MAX_EXPLORED_RUNS = 64;
  private static final long[] NO_COUNTS = {};

  private final ModulePair modules;
  private final UnaryOperator<Function> bodies;
  private Side source;
  private Side target;
  private Comparisons comparisons = new Comparisons();
  private @Nullable Subject subject;
  private AddedPromises promises = AddedPromises.NONE;
  private boolean hasAtomics;
  private long work;

  /**
   * {@code bodies} gives the body that a call of a function runs, or its declaration to leave it
   * unknown.
   */
  public Bench(ModulePair modules, UnaryOperator<Function> bodies) {
    this(modules, bodies, null);
  }

  /** With a listener for the calls on the target's side. */
  public Bench(ModulePair modules, UnaryOperator<Function> bodies, @Nullable CallListener calls) {
    this.modules = modules;
    this.bodies = bodies;
    ComparisonListener listener =
        (instruction, left, right) -> comparisons.compared(instruction, left, right);
    ExecutionOptions options =
        ExecutionOptions.DEFAULT
            .withCompile(false)
            .withCounting(true)
            .withBodies(bodies)
            .withComparisonListener(listener);
    this.source = new Side(modules, modules.source(), options, listener);
    this.target =
        new Side(
            modules,
            modules.target(),
            calls == null ? options : options.withCallListener(calls),
            listener);
  }

  /** Each trial takes the counts of the blocks out of this, but leaves those of the edges. */
  public Profile targetProfile() {
    return target.executor().profile();
  }

  /** Turns to another pair of functions. */
  public void begin(Subject next) {
    if (subject != null) {
      if (modules.source() == modules.target() && next.source().equals(subject.target())) {
        // The last target has its nodes already.
        forgetCopies(source, subject.source());
        Side former = target;
        target = source;
        source = former;
      } else if (!next.equals(subject)) {
        forgetCopies(source, subject.source());
        forgetCopies(target, subject.target());
      }
    }
    subject = next;
    comparisons = new Comparisons();
    promises = AddedPromises.of(next);
    hasAtomics = OrderingAudit.concerns(next.source());
    var _ = source.executor().profile().takeBlockCounts(next.focus());
    var _ = target.executor().profile().takeBlockCounts(next.target());
  }

  public Subject subject() {
    return Objects.requireNonNull(subject);
  }

  public int vscale() {
    return modules.geometry().vscale();
  }

  public Comparisons comparisons() {
    return comparisons;
  }

  /**
   * All that has been done, in units of about one instruction. It stands in for time, and is the
   * same in every run.
   */
  public long work() {
    return work;
  }

  public Trial run(Input input, Terrain terrain) {
    return run(input, terrain, false);
  }

  /** Whether {@link #runAudited} can find more than {@link #run}. */
  public boolean needsAudit() {
    return hasAtomics || AliasAudit.concerns(subject().target());
  }

  /**
   * As {@link #run}, but far slower, since it holds the target to its alias metadata and to the
   * source's atomics too.
   */
  public Trial runAudited(Input input, Terrain terrain) {
    return run(input, terrain, true);
  }

  /**
   * Runs plain arguments with no model of the outside, for functions that have no way to reach it.
   */
  public PlainRunner plainRunner() {
    return new PlainRunner(subject(), source, target);
  }

  /** The same on interpreters of its own, which compile the functions and count nothing. */
  public PlainRunner compiledRunner() {
    ExecutionOptions options = ExecutionOptions.DEFAULT.withBodies(bodies);
    ModulePair own = modules.fresh();
    ComparisonListener deaf = (_, _, _) -> {};
    return new PlainRunner(
        subject(),
        new Side(own, own.source(), options, deaf),
        new Side(own, own.target(), options, deaf));
  }

  /** Gives each block of the callees of one side, with its count since this was last asked. */
  public void takeCalleeCounts(boolean ofSource, ObjLongConsumer<BasicBlock> action) {
    Profile profile = (ofSource ? source : target).executor().profile();
    for (Function function : profile.functions()) {
      long[] counts = profile.takeBlockCounts(function);
      function.blocks().stream()
          .filter(block -> counts[block.id()] > 0)
          .forEach(block -> action.accept(block, counts[block.id()]));
    }
  }

  private Trial run(Input input, Terrain terrain, boolean audited) {
    Trial trial = attempt(input, terrain, audited, audited, null);
    if (trial.result() != Result.DIFFERS) {
      return trial;
    }
    Input settled = trial.world().settled();
    Exploration choices = new Exploration();
    for (int i = 0; i < MAX_EXPLORED_RUNS; i++) {
      Trial other = attempt(settled, terrain, true, audited, choices);
      if (other.result() != Result.DIFFERS) {
        return other;
      }
      if (other.target().isInDoubt()) {
        break;
      }
      if (!choices.advance()) {
        return other;
      }
    }
    return trial.as(Result.UNDECIDED);
  }

  private Trial attempt(
      Input first,
      Terrain terrain,
      boolean auditsSource,
      boolean auditsTarget,
      @Nullable Exploration choices) {
    Subject pair = subject();
    boolean ordered = auditsTarget && hasAtomics;
    Input input = first;
    Run before;
    long[] counts;
    for (int round = 0; ; round++) {
      World world = new World(input, terrain);
      comparisons.begin(world);
      before = source.prepare(pair.source(), world, null);
      if (choices != null) {
        before.machine().choices().explore(choices.fromStart());
      }
      execute(source, before, auditsSource, ordered);
      counts = source.executor().profile().takeBlockCounts(pair.focus());
      Map<Long, Shape> wanted = before.regions().growth().wanted();
      if (wanted.isEmpty()
          || round == MAX_GROWTH
          || (input.mode() == Input.Mode.TIGHT && before.isDefined())) {
        break;
      }
      input = input.withShapes(wanted);
    }
    if (!before.isDefined()) {
      return new Trial(Result.USELESS, before, null, null, counts, NO_COUNTS);
    }
    comparisons.beginTarget();
    Run after = target.prepare(pair.target(), before.world(), before);
    after.machine().choices().stray();
    promises.watch(after);
    execute(target, after, auditsTarget, ordered);
    long[] targetCounts = target.executor().profile().takeBlockCounts(pair.target());
    if (after.isUndecided()) {
      return new Trial(Result.UNDECIDED, before, after, null, counts, targetCounts);
    }
    long spent = after.work();
    try {
      Difference difference = after.difference();
      if (difference == null) {
        difference =
            after.orderingDifference(
                pair.focus().equals(pair.source()) ? counts : NO_COUNTS, targetCounts);
      }
      if (difference == null) {
        difference = promises.brokenIn(before, after, targetCounts);
      }
      return new Trial(
          difference == null ? Result.AGREES : Result.DIFFERS,
          before,
          after,
          difference,
          counts,
          targetCounts);
    } catch (Fault _) {
      // Comparing unfolds the input further, which may meet its limits.
      return new Trial(Result.UNDECIDED, before, after, null, counts, targetCounts);
    } finally {
      work += after.work() - spent;
    }
  }

  private void execute(Side side, Run run, boolean audited, boolean ordered) {
    Machine machine = run.machine();
    long seed = run.world().input().seed();
    machine.choices().setChooser(Choices.Chooser.seeded((seed & 3) == 0 ? 0 : seed));
    if (audited) {
      run.audit();
    }
    if (ordered) {
      run.auditOrderings();
    }
    run.execute(side.executor(), subject());
    work += overhead(run.function()) + run.work() * (audited ? 3 : 1);
  }

  /** The work of a trial that executes nothing. */
  public long overhead() {
    return (long) overhead(subject().source()) + overhead(subject().target());
  }

  private static int overhead(Function function) {
    return TRIAL_WORK / 2 + function.blockCount() / 8;
  }

  private static void forgetCopies(Side side, Function function) {
    if (!function.original().equals(function)) {
      side.executor().forget(function);
    }
  }

  @Override
  public void close() {
    source.close();
    target.close();
  }
}
