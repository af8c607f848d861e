package dev.assay.fuzz.reduce;

import dev.assay.fuzz.trial.Examiner;
import dev.assay.fuzz.trial.Finding;
import dev.assay.fuzz.trial.Patience;
import dev.assay.fuzz.trial.Trial;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.Extractor;
import dev.assay.text.IrPrinter;
import dev.assay.transform.edit.DeadCode;
import dev.assay.verify.InvalidIrException;
import dev.assay.verify.Verifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Greedy reduction. Each kind of edit is tried at many places at once, then at fewer, and a smaller
 * trial is kept if it fails as the first did. A miscompilation needs a run on which the source is
 * defined, so the source stays defined.
 */
public final class Reducer {
  /** Enough to find a new counterexample for most edits that spoil the old one. */
  private static final double EFFORT = 0.1;

  private final Examiner examiner;
  private final Patience patience;
  private final BooleanSupplier mayContinue;
  private final Consumer<Finding> progress;
  private final Set<String> tried = new HashSet<>();
  private Finding best;
  private boolean debugInfo;

  private Reducer(
      Finding finding,
      Examiner examiner,
      Patience patience,
      BooleanSupplier mayContinue,
      Consumer<Finding> progress) {
    this.best = finding;
    this.examiner = examiner;
    this.patience = patience;
    this.mayContinue = mayContinue;
    this.progress = progress;
  }

  /**
   * The smallest finding reached before nothing more helps, or {@code mayContinue} says no.
   *
   * @param progress is told of each smaller one
   */
  public static Finding reduce(
      Finding finding, long seed, BooleanSupplier mayContinue, Consumer<Finding> progress) {
    if (finding.isUnstoppable()) {
      // Each try would leave another thread spinning, and such passes see one function at a time.
      return finding.with(Objects.requireNonNullElse(isolated(finding), finding.trial()));
    }
    Examiner examiner = new Examiner(seed, EFFORT);
    return finding.kind() == Finding.Kind.HANG
        ? reduceHang(finding, examiner, mayContinue, progress)
        : new Reducer(finding, examiner, Patience.FULL, mayContinue, progress).run();
  }

  /**
   * Only the last step waits out the timeout. If that run ends after all, a slow run has passed for
   * a hang: the search goes on from the last true one, with more patience if it is stuck there.
   */
  private static Finding reduceHang(
      Finding finding, Examiner examiner, BooleanSupplier mayContinue, Consumer<Finding> progress) {
    Finding sure = finding;
    for (Patience patience = Patience.SHORT; patience != Patience.FULL; ) {
      Size before = Size.of(sure.trial().module());
      Deque<Finding> steps = new ArrayDeque<>();
      new Reducer(sure, examiner, patience, mayContinue, progress.andThen(steps::push)).run();
      int taken = steps.size();
      while (!steps.isEmpty()) {
        Finding confirmed = examiner.reproduce(steps.element().trial(), finding);
        if (confirmed != null) {
          sure = confirmed;
          break;
        }
        steps.pop();
      }
      if (steps.size() == taken) {
        return sure;
      }
      progress.accept(sure);
      if (Size.of(sure.trial().module()).compareTo(before) >= 0) {
        patience = patience == Patience.SHORT ? Patience.LONG : Patience.FULL;
      }
    }
    return new Reducer(sure, examiner, Patience.FULL, mayContinue, progress).run();
  }

  /** The trial of just the function at fault, if that is known. */
  private static @Nullable Trial isolated(Finding finding) {
    IrModule whole = finding.trial().module();
    Function suspect = finding.function() == null ? null : whole.function(finding.function());
    return suspect == null
        ? null
        : finding.trial().with(new Extractor(whole).add(suspect).withoutCalleeBodies().extract());
  }

  private Finding run() {
    IrModule whole = best.trial().module();
    Trial alone = isolated(best);
    // However late it is, a function alone is far easier to read than its whole batch.
    boolean isolated = alone != null && keepIfFailing(alone);
    debugInfo = !isolated && !attempt(best.trial().with(copy(whole)));
    Finding before;
    do {
      before = best;
      shorten(() -> best.trial().optimizer().withFewerPasses(best.trial().module()));
      Edits.all(best.function()).forEach(this::applyWherePossible);
    } while (!best.equals(before));
    shorten(
        () ->
            best.trial().optimizer().withFewerOptions().stream().map(best.trial()::with).toList());
    return best;
  }

  private void shorten(Supplier<List<Trial>> variants) {
    boolean shortened = true;
    while (shortened) {
      shortened = variants.get().stream().anyMatch(this::attempt);
    }
  }

  private void applyWherePossible(Edit edit) {
    int count = edit.places().apply(best.trial().module()).size();
    for (int chunk = edit.combinable() ? count : Math.min(count, 1);
        chunk > 0;
        chunk = chunk == 1 ? 0 : Math.max(1, chunk / 3)) {
      for (int start = 0; start < count && mayContinue.getAsBoolean(); ) {
        IrModule module = copy(best.trial().module());
        List<Runnable> places = edit.places().apply(module);
        places
            .subList(Math.min(start, places.size()), Math.min(start + chunk, places.size()))
            .forEach(Runnable::run);
        module.definitions().forEach(DeadCode::removeUnreachableBlocks);
        // An edit may have dropped a flag that the dialect implies.
        best.trial().optimizer().dialect().restrict(module);
        if (isValid(module) && attemptIfSmaller(copy(module))) {
          count = edit.places().apply(best.trial().module()).size();
        } else {
          start += chunk;
        }
      }
    }
  }

  private boolean attemptIfSmaller(IrModule module) {
    return Size.of(module).compareTo(Size.of(best.trial().module())) < 0
        && attempt(best.trial().with(module));
  }

  private boolean attempt(Trial trial) {
    return mayContinue.getAsBoolean() && tried.add(fingerprint(trial)) && keepIfFailing(trial);
  }

  private boolean keepIfFailing(Trial trial) {
    Finding smaller = examiner.reproduce(trial.with(trial.optimizer().with(patience)), best);
    if (smaller == null) {
      return false;
    }
    best = smaller.with(trial);
    progress.accept(best);
    return true;
  }

  private static String fingerprint(Trial trial) {
    String text = trial.optimizer().options() + IrPrinter.print(trial.module());
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** Leaves behind the declarations and variables that no definition needs. */
  private IrModule copy(IrModule module) {
    Extractor extractor = debugInfo ? new Extractor(module).withDebugInfo() : new Extractor(module);
    module.definitions().forEach(extractor::add);
    return extractor.extract();
  }

  private static boolean isValid(IrModule module) {
    try {
      Verifier.verify(module);
      return true;
    } catch (InvalidIrException _) {
      return false;
    }
  }
}
