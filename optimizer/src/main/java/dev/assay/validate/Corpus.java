package dev.assay.validate;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.validate.input.Comparisons;
import dev.assay.validate.input.Comparisons.Sighting;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Mutator;
import dev.assay.validate.input.World;
import dev.assay.validate.run.Subject;
import dev.assay.validate.run.Trial;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inputs that did something new, and the choice of which to mutate next and toward what. */
final class Corpus {
  private static final int MAX_ENTRIES = 256;

  private static final class Entry {
    final World world;
    final List<Sighting> sightings;
    final boolean useful;
    final long work;
    final long executed;
    long spent;

    Entry(Trial trial, List<Sighting> sightings, boolean useful) {
      this.world = trial.world();
      this.sightings = sightings;
      this.useful = useful;
      this.work = trial.work() + 150;
      this.executed = trial.executed();
    }
  }

  /** A block to get beyond, or to get through with no undefined behaviour afterwards. */
  private static final class Goal {
    final BasicBlock block;
    Entry nearest;
    long spent;

    Goal(BasicBlock block, Entry nearest) {
      this.block = block;
      this.nearest = nearest;
    }
  }

  private final SplittableRandom random;
  private final Mutator mutator;
  private final Coverage useful;
  private final Coverage reached;
  private final Coverage target;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Input> covering = new ArrayList<>();
  private final Map<BasicBlock, Goal> sourceGoals = new LinkedHashMap<>();
  private final Map<BasicBlock, Goal> targetGoals = new LinkedHashMap<>();
  private final Deque<Mutator.Solution> solutions = new ArrayDeque<>();
  private List<Goal> open = List.of();
  private boolean stale;
  private @Nullable Goal pursued;
  private @Nullable Entry parent;

  Corpus(Subject subject, SplittableRandom random, Comparisons comparisons) {
    this.random = random;
    this.mutator = new Mutator(random, comparisons);
    this.useful = new Coverage(subject.focus());
    this.reached = new Coverage(subject.focus());
    this.target = new Coverage(subject.target());
  }

  /** What the runs that agreed have reached of the source. */
  Coverage coverage() {
    return useful;
  }

  boolean isComplete() {
    return useful.isComplete() && target.isComplete();
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  /** The inputs that gave the coverage. */
  List<Input> covering() {
    return covering;
  }

  /**
   * Keeps the trial if it did something new, and gives its novelty as {@link Coverage#add} does.
   */
  int offer(Trial trial, Comparisons comparisons) {
    boolean agrees = trial.result() == Trial.Result.AGREES;
    int inSource = reached.add(trial.sourceCounts());
    int novelty =
        agrees
            ? Math.max(useful.add(trial.sourceCounts()), target.add(trial.targetCounts()))
            : inSource == 2 ? 2 : 0;
    boolean compares = comparisons.takeNovelty();
    Entry entry = new Entry(trial, comparisons.sightings(), agrees);
    if (agrees && novelty > 0) {
      covering.add(
          trial
              .world()
              .settled()
              .withFuel(Math.max(trial.world().input().fuel(), 2 * trial.executed() + 100)));
    }
    if (trial.world().input().mode() == Input.Mode.TIGHT) {
      return novelty;
    }
    queue(mutator.equate(entry.world), entry);
    if (novelty > 0 || compares || entries.isEmpty()) {
      if (entries.size() < MAX_ENTRIES) {
        entries.add(entry);
      } else {
        entries.set(random.nextInt(MAX_ENTRIES), entry);
      }
      noteNearest(sourceGoals, reached, trial.sourceCounts(), entry);
      noteNearest(targetGoals, target, trial.targetCounts(), entry);
      stale |= novelty == 2;
      queue(mutator.solve(entry.world, entry.sightings), entry);
    }
    return novelty;
  }

  private void queue(List<Mutator.Solution> found, Entry parent) {
    for (Mutator.Solution each : found) {
      solutions.push(
          new Mutator.Solution(each.input().withFuel(2 * parent.executed), each.block()));
    }
  }

  /**
   * Bills the last mutation to what it was made from, so that cheap and fresh ones are preferred.
   */
  void spend(long work) {
    if (pursued != null) {
      pursued.spent += work;
    }
    if (parent != null) {
      parent.spent += work;
    }
    pursued = null;
    parent = null;
  }

  /**
   * A mutation gets little more fuel than its parent used, since most that need more have sent a
   * loop on for billions of turns.
   */
  Input mutate(long leastFuel) {
    while (!solutions.isEmpty() && isReached(solutions.element().block())) {
      solutions.pop();
    }
    if (!solutions.isEmpty() && random.nextInt(4) > 0) {
      Input input = solutions.pop().input();
      return input.withFuel(leastFuel + input.fuel());
    }
    if (stale) {
      // A goal that is met stays so.
      sourceGoals.keySet().removeIf(block -> useful.has(block) && !reached.isFrontier(block));
      targetGoals.keySet().removeIf(block -> target.has(block) && !target.isFrontier(block));
      open =
          Stream.concat(
                  sourceGoals.values().stream(),
                  targetGoals.values().stream().filter(goal -> target.has(goal.block)))
              .toList();
      stale = false;
    }
    Goal goal =
        open.isEmpty() || random.nextInt(3) == 0 ? null : leastOfSome(open, each -> each.spent);
    Entry entry =
        goal != null && random.nextInt(4) > 0
            ? goal.nearest
            : leastOfSome(entries, each -> each.spent + 4 * each.work);
    pursued = goal;
    parent = entry;
    return mutator
        .mutate(
            entry.world,
            entry.sightings,
            instruction -> goal != null && steers(instruction, goal.block),
            !entry.useful)
        .withFuel(leastFuel + (entry.useful ? 2 : 1) * entry.executed);
  }

  private boolean isReached(@Nullable BasicBlock block) {
    return block != null && (useful.has(block) || target.has(block));
  }

  private static boolean steers(Instruction comparison, BasicBlock block) {
    return comparison.block().equals(block) || block.terminator().operands().contains(comparison);
  }

  private <T> T leastOfSome(List<T> all, ToLongFunction<T> measure) {
    T best = all.get(random.nextInt(all.size()));
    for (int i = 0; i < 2; i++) {
      T other = all.get(random.nextInt(all.size()));
      best = measure.applyAsLong(other) < measure.applyAsLong(best) ? other : best;
    }
    return best;
  }

  /**
   * A newer entry has come closer in some comparison, so it takes over unless it costs much more.
   */
  private static void noteNearest(
      Map<BasicBlock, Goal> goals, Coverage coverage, long[] counts, Entry entry) {
    coverage.forEachIn(
        counts,
        block -> {
          Goal goal = goals.computeIfAbsent(block, _ -> new Goal(block, entry));
          if (entry.useful == goal.nearest.useful
              ? entry.work <= goal.nearest.work * 5 / 4
              : entry.useful) {
            goal.nearest = entry;
          }
        });
  }
}
