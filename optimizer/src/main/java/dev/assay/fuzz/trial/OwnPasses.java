package dev.assay.fuzz.trial;

import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.Extractor;
import dev.assay.pass.Forcing;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassFailure;
import dev.assay.pass.PassManager;
import dev.assay.pass.Settings;
import dev.assay.target.Target;
import dev.assay.verify.InvalidIrException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Some of Assay's passes, run on a copy of each function.
 *
 * @param targetName what {@code --target} takes for {@code target}
 * @param forced the outcomes of overruled decisions, by their place within each function
 * @param largestForced a plan that replaces more than this is left to its costs
 * @param timeout the CPU time after which the passes are taken to hang on a function
 */
public record OwnPasses(
    List<Pass> passes,
    String targetName,
    Target target,
    Settings settings,
    Map<Integer, Boolean> forced,
    Cost largestForced,
    Duration timeout)
    implements Optimizer {
  private static final long STACK_BYTES = 256L << 20;

  /** A thread of its own lets the caller go on after a hang; Java cannot stop the pass itself. */
  @Override
  public Output run(IrModule module) {
    AtomicReference<@Nullable Function> current = new AtomicReference<>();
    FutureTask<Output> work = new FutureTask<>(() -> optimize(module, current));
    Thread thread = Thread.ofPlatform().daemon().stackSize(STACK_BYTES).start(work);
    Function watched = null;
    long since = 0;
    while (true) {
      try {
        return work.get(timeout.toMillis() / 4, TimeUnit.MILLISECONDS);
      } catch (TimeoutException _) {
        long now = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId());
        if (watched == null || !watched.equals(current.get())) {
          watched = current.get();
          since = now;
        } else if (now - since > timeout.toNanos()) {
          return hang(watched, thread.getStackTrace());
        }
      } catch (ExecutionException e) {
        Throwable crash = Objects.requireNonNull(e.getCause());
        return new Failed(Finding.Kind.CRASH, Crashes.cause(crash), Crashes.details(crash), null);
      } catch (InterruptedException e) {
        throw new IllegalStateException("interrupted while passes ran", e);
      }
    }
  }

  /** A pass may use another's code, so the outermost one on the stack is the one that runs. */
  private Failed hang(Function function, StackTraceElement[] stack) {
    String cause =
        List.of(stack).reversed().stream()
            .flatMap(
                frame ->
                    passes.stream()
                        .filter(pass -> pass.getClass().getName().equals(frame.getClassName())))
            .findFirst()
            .map(pass -> "in " + pass.name())
            .orElse("");
    return new Failed(Finding.Kind.HANG, cause, Crashes.frames(stack), function.name());
  }

  private Output optimize(IrModule module, AtomicReference<@Nullable Function> current) {
    Forcing forcing =
        proposed ->
            largestForced.isLessThan(proposed.decision().saved().total())
                ? proposed.applied()
                : forced.getOrDefault(proposed.ordinal(), proposed.applied());
    PassManager manager =
        new PassManager(
            passes,
            new PassConfiguration(CostModel.of(target, module.layout()), settings, forcing),
            List.of());
    Map<String, Function> results = new HashMap<>();
    for (Function function : module.definitions()) {
      current.set(function);
      Function copy = function.copy();
      int changed = manager.functionsChanged();
      try {
        manager.run(copy);
      } catch (PassFailure failure) {
        Throwable crash = Objects.requireNonNull(failure.getCause());
        return crash instanceof InvalidIrException invalid
            ? new Failed(
                Finding.Kind.INVALID_OUTPUT,
                Finding.generalize(invalid.summary().replaceFirst(" \\(in @.*", "")),
                List.of(String.valueOf(failure.getMessage())),
                function.name())
            : new Failed(
                Finding.Kind.CRASH, Crashes.cause(crash), Crashes.details(crash), function.name());
      }
      results.put(function.name(), manager.functionsChanged() == changed ? function : copy);
    }
    return new Done(module, results);
  }

  @Override
  public boolean isInterprocedural() {
    return false;
  }

  @Override
  public List<String> passNames() {
    return passes.stream().map(Pass::name).toList();
  }

  @Override
  public List<String> options() {
    List<String> options = new ArrayList<>(settings.asOptions());
    options.add("--passes=" + passes.stream().map(Pass::spelling).collect(Collectors.joining(",")));
    options.add("--target=" + targetName);
    if (!forced.isEmpty()) {
      options.add(
          "--force="
              + new TreeMap<>(forced)
                  .entrySet().stream()
                      .map(entry -> entry.getKey() + (entry.getValue() ? "=take" : "=refuse"))
                      .collect(Collectors.joining(",")));
    }
    return options;
  }

  /** Besides leaving passes out, this makes the output of the first ones the input of the rest. */
  @Override
  public List<Trial> withFewerPasses(IrModule module) {
    List<Trial> trials = new ArrayList<>();
    Sublists.shorter(passes).forEach(kept -> trials.add(new Trial(module, with(kept, forced))));
    if (passes.size() > 1 && with(passes.subList(0, 1), forced).run(module) instanceof Done done) {
      Extractor advanced = new Extractor(module).withDebugInfo();
      module
          .definitions()
          .forEach(
              function ->
                  advanced.add(Objects.requireNonNull(done.results().get(function.name()))));
      trials.add(new Trial(advanced.extract(), with(passes.subList(1, passes.size()), forced)));
    }
    return trials;
  }

  @Override
  public List<Optimizer> withFewerOptions() {
    List<List<Integer>> subsets =
        new ArrayList<>(Sublists.shorter(forced.keySet().stream().sorted().toList()));
    if (!forced.isEmpty()) {
      subsets.addFirst(List.of());
    }
    return subsets.stream()
        .<Optimizer>map(
            kept ->
                with(
                    passes, kept.stream().collect(Collectors.toMap(number -> number, forced::get))))
        .toList();
  }

  @Override
  public boolean isStoppable() {
    return false;
  }

  private OwnPasses with(List<Pass> otherPasses, Map<Integer, Boolean> otherForced) {
    return new OwnPasses(
        otherPasses, targetName, target, settings, otherForced, largestForced, timeout);
  }
}
