package dev.assay.bench;

import dev.assay.cost.CostModel;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassManager;
import dev.assay.pipeline.PassList;
import dev.assay.target.Targets;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * {@code PassSpeed [--passes=A,B] [--rounds=N] FILE...} times passes in a warm JVM, without
 * validation, beside the same passes of {@code opt-22} less its start-up, reading and verifying.
 * Without files, it times {@link HugeFunctions} at two sizes. Times are the least CPU time of
 * several runs.
 */
public final class PassSpeed {
  private static final int SMALL = 2;
  private static final int LARGE = 10;
  private static final int HUGE_ROUNDS = 3;
  private static final int TURNS = 4;

  private record Timing(double seconds, Map<String, Duration> byPass) {
    static final Timing NONE = new Timing(Double.MAX_VALUE, Map.of());

    Timing orFaster(Timing other) {
      return other.seconds < seconds ? other : this;
    }

    String slowest(int count) {
      return byPass.entrySet().stream()
          .sorted(Map.Entry.<String, Duration>comparingByValue().reversed())
          .limit(count)
          .map(entry -> entry.getKey() + " " + entry.getValue().toMillis())
          .collect(Collectors.joining(", "));
    }
  }

  private PassSpeed() {}

  public static void main(String[] words) throws IOException {
    Arguments arguments = new Arguments(words);
    List<Pass> passes = PassList.parse(arguments.take("--passes", "default"));
    int rounds = Integer.parseInt(arguments.take("--rounds", "80"));
    Pattern shapes = Pattern.compile(arguments.take("--shapes", ""));
    List<Path> files = arguments.files(".ll");
    for (Path file : files) {
      String text = Files.readString(file);
      int instructions =
          IrReader.read(file).definitions().stream().mapToInt(Function::instructionCount).sum();
      // The two take turns, so that a busy spell of the machine does not fall on one alone.
      Timing ours = Timing.NONE;
      double optWith = Double.MAX_VALUE;
      double optWithout = Double.MAX_VALUE;
      for (int turn = 0; turn < TURNS; turn++) {
        ours = ours.orFaster(time(text, passes, Math.ceilDiv(rounds, TURNS)));
        optWith =
            Math.min(
                optWith,
                ParseSpeed.optSeconds(file.toString(), MachineInstructions.forLlvm(passes)));
        optWithout = Math.min(optWithout, ParseSpeed.optSeconds(file.toString(), "verify"));
      }
      double theirs = optWith - optWithout;
      System.out.printf(
          Locale.ROOT,
          "%s: %d instructions, Assay %.0f ms, opt %.0f ms, ratio %.2f%n  ms by pass: %s%n",
          file.getFileName(),
          instructions,
          ours.seconds() * 1e3,
          theirs * 1e3,
          theirs / ours.seconds(),
          ours.slowest(passes.size()));
    }
    HugeFunctions.all()
        .forEach(
            (name, shape) -> {
              if (files.isEmpty() && shapes.matcher(name).find()) {
                Timing small = time(shape.apply(SMALL), passes, HUGE_ROUNDS);
                Timing large = time(shape.apply(LARGE), passes, HUGE_ROUNDS);
                System.out.printf(
                    Locale.ROOT,
                    "%-10s %5.0f ms; %d times the size: %5.0f ms (%s)%n",
                    name,
                    small.seconds() * 1e3,
                    LARGE / SMALL,
                    large.seconds() * 1e3,
                    large.slowest(3));
              }
            });
  }

  private static Timing time(String text, List<Pass> passes, int rounds) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    Timing best = Timing.NONE;
    for (int round = 0; round < rounds; round++) {
      IrModule module = IrReader.read("m.ll", text);
      var manager =
          new PassManager(
              passes,
              new PassConfiguration(CostModel.of(Targets.load("x86-64-v3"), module.layout())),
              List.of());
      long start = clock.getCurrentThreadCpuTime();
      manager.run(module);
      long time = clock.getCurrentThreadCpuTime() - start;
      best = best.orFaster(new Timing(time / 1e9, manager.times()));
    }
    return best;
  }
}
