package dev.assay.fuzz;

import dev.assay.fuzz.reduce.Reducer;
import dev.assay.fuzz.trial.Examiner;
import dev.assay.fuzz.trial.Finding;
import dev.assay.fuzz.trial.Tally;
import dev.assay.fuzz.trial.Tally.Count;
import dev.assay.fuzz.trial.Trial;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Works through the batches of one shard on several threads. A batch counts as done only when its
 * findings are saved and all before it are done, so a run that is killed at any point loses
 * nothing.
 */
public final class Campaign {
  /**
   * How to run.
   *
   * @param effort as for {@link Examiner}
   * @param enough the number of findings at which to stop
   */
  public record Options(Path directory, Duration time, int threads, double effort, int enough) {}

  /** Is told what happens, by one thread at a time. */
  public interface Listener {
    /** Called about twice a second. */
    void progress(Tally tally, int findings);

    void found(Report report, Path file);

    void note(String message);
  }

  /** Most faults show on many inputs, so more functions find more than more inputs do. */
  public static final double USUAL_EFFORT = 0.01;

  private static final Duration TICK = Duration.ofMillis(500);

  /** How long reductions may go on after the time is up. */
  private static final Duration GRACE = Duration.ofSeconds(20);

  private static final long STACK_BYTES = 256L << 20;

  private final Batches batches;
  private final Journal start;
  private final Options options;
  private final Listener listener;
  private final Findings findings;
  private final long startTime = System.nanoTime();
  private final AtomicLong nextPosition;
  private final Tally done = new Tally();
  private final Tally abandoned = new Tally();

  /** The tallies of batches that ended before an earlier one. */
  private final Map<Long, Tally> early = new HashMap<>();

  private long position;
  private boolean refusalShown;
  private volatile boolean stopped;

  /** Goes on from where {@code start} ends. */
  public Campaign(Batches batches, Journal start, Options options, Listener listener) {
    this.batches = batches;
    this.start = start;
    this.options = options;
    this.listener = listener;
    findings = new Findings(options.directory());
    position = start.position();
    nextPosition = new AtomicLong(position);
    done.addAll(start.tally());
    start.reports(options.directory()).forEach(findings::add);
  }

  public Findings findings() {
    return findings;
  }

  /** Gives the tally of this run and those that it resumes. */
  public Tally run() throws InterruptedException {
    save(false);
    List<Future<?>> workers = new ArrayList<>();
    ExecutorService threads =
        Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().daemon().stackSize(STACK_BYTES).factory());
    for (int i = 0; i < options.threads(); i++) {
      workers.add(threads.submit(this::work));
    }
    threads.shutdown();
    try {
      while (!threads.awaitTermination(TICK.toMillis(), TimeUnit.MILLISECONDS)) {
        tick();
        workers.forEach(Campaign::rethrow);
      }
    } finally {
      stopped = true;
    }
    workers.forEach(Campaign::rethrow);
    return save(true);
  }

  private static void rethrow(Future<?> worker) {
    if (worker.state() == Future.State.FAILED) {
      if (worker.exceptionNow() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) worker.exceptionNow();
    }
  }

  private void work() {
    while (!stopped && isWithin(Duration.ZERO) && !hasEnough()) {
      long taken = nextPosition.getAndIncrement();
      long number = start.shard().batch(taken);
      Trial batch = batches.get(number);
      if (batch == null) {
        return;
      }
      Tally tally = new Tally();
      Examiner examiner = new Examiner(batches.seedOf(number), options.effort());
      for (Finding finding : examiner.examineBatch(batch, tally, this::refused)) {
        if (hasEnough() || (!isWithin(Duration.ZERO) && !findings.all().isEmpty())) {
          abandon(tally);
          return;
        }
        follow(finding, examiner, number, tally);
      }
      finish(taken, tally);
    }
  }

  private void follow(Finding finding, Examiner examiner, long batch, Tally tally) {
    if (!findings.deservesReduction(finding)) {
      tally.add(Count.LOOKALIKES, 1);
      return;
    }
    // Waiting out a hang is slow, and the reducer confirms what it makes of one.
    boolean hang = finding.kind() == Finding.Kind.HANG;
    if (!hang && examiner.reproduce(finding.trial(), finding) == null) {
      tally.add(Count.FLAKY, 1);
      return;
    }
    Report unreduced =
        Reporter.provisional(finding, "unreduced-" + start.campaign() + "-" + batch + ".ll");
    findings.write(unreduced);
    Finding reduced =
        Reducer.reduce(
            finding,
            examiner.seed(),
            () -> !stopped && isWithin(GRACE),
            smaller -> findings.write(Reporter.provisional(smaller, unreduced.name())));
    if (finding.isUnstoppable()) {
      record(Reporter.complete(reduced));
      stop("a pass that hangs cannot be stopped, so the run ends here; --resume goes on");
    } else if (hang && reduced.equals(finding)) {
      Optional.ofNullable(examiner.reproduce(finding.trial(), finding))
          .ifPresentOrElse(
              sure -> record(Reporter.complete(sure)), () -> tally.add(Count.FLAKY, 1));
    } else {
      record(Reporter.complete(reduced));
    }
    findings.delete(unreduced);
  }

  private boolean hasEnough() {
    return findings.all().size() >= options.enough();
  }

  private boolean isWithin(Duration grace) {
    return elapsed().minus(grace).compareTo(options.time()) < 0;
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startTime);
  }

  private synchronized void record(Report report) {
    boolean isNew = findings.add(report);
    save(false);
    if (isNew) {
      listener.found(report, findings.fileOf(report));
    }
  }

  private synchronized void stop(String why) {
    stopped = true;
    listener.note(why);
  }

  private synchronized void refused(String reason) {
    if (!refusalShown) {
      refusalShown = true;
      listener.note(reason);
    }
  }

  private synchronized void finish(long taken, Tally tally) {
    early.put(taken, tally);
    for (Tally next = early.remove(position); next != null; next = early.remove(position)) {
      done.addAll(next);
      position++;
    }
  }

  /** Leaves a batch for a resumed run to do again, since some of its findings are not saved. */
  private synchronized void abandon(Tally tally) {
    abandoned.addAll(tally);
  }

  private synchronized void tick() {
    listener.progress(save(false), findings.all().size());
  }

  /** Writes the journal, and gives the tally of all work, whether or not that counts as done. */
  private synchronized Tally save(boolean finished) {
    Tally tally = new Tally();
    tally.addAll(done);
    tally.add(Count.MILLISECONDS, elapsed().toMillis());
    new Journal(
            start.campaign(),
            start.shard(),
            position,
            finished,
            tally,
            findings.all().stream().map(Report::name).toList())
        .write(options.directory());
    early.values().forEach(tally::addAll);
    tally.addAll(abandoned);
    return tally;
  }
}
