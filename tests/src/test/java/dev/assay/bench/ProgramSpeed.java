package dev.assay.bench;

import dev.assay.builtins.Host;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import dev.assay.tool.ExternalTool;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Whole programs at {@code -O2}, whose argument is a round count. */
final class ProgramSpeed {
  /** No run may take longer than this many seconds. */
  private static final int PATIENCE = 120;

  /** A slow peer does this share of the rounds, and the time that they add is scaled up. */
  private record Peer(String name, List<Object> command, int share) {}

  private ProgramSpeed() {}

  /** Those that the words name, or else all. The word {@code held-out} names that group. */
  static List<Path> sources(List<String> words) {
    List<Path> all =
        Stream.concat(
                Project.files(Project.shared("programs"), ".c").stream(),
                Project.files(Project.resource("real-programs"), "").stream()
                    .filter(Files::isRegularFile)
                    .sorted(Comparator.comparing(ProgramSpeed::isHeldOut)))
            .toList();
    List<Path> named =
        all.stream()
            .filter(
                source ->
                    words.contains(nameOf(source))
                        || (words.contains("held-out") && isHeldOut(source)))
            .toList();
    return named.isEmpty() ? all : named;
  }

  /**
   * These are never profiled or tuned to, so their mean stands for programs that Assay has not
   * seen.
   */
  private static boolean isHeldOut(Path source) {
    return source.getParent().endsWith("held-out");
  }

  private static String nameOf(Path source) {
    return source.getFileName().toString().replaceFirst("\\..*", "");
  }

  static void comparePeers(List<Path> sources, Path directory) {
    Map<String, DoubleSummaryStatistics> logarithms = new LinkedHashMap<>();
    for (Path source : sources) {
      String group = isHeldOut(source) ? ", held out" : "";
      Path ir = Tools.emitIr(source, "-O2", directory);
      Path binary = Tools.nativeBinary(source, "-O2", directory);
      long rounds = roundsForOneSecond(binary, directory);
      Timing reference = run(List.of(binary), rounds, directory);
      StringBuilder line =
          new StringBuilder(
              String.format(
                  Locale.ROOT,
                  "%-10s %7d rounds%s, native %.2f s",
                  nameOf(source),
                  rounds,
                  group,
                  reference.seconds()));
      for (Peer peer : peers(source, ir, binary, directory)) {
        long share = Math.max(1, rounds / peer.share());
        Timing timing = run(peer.command(), share, directory);
        if (timing.status() != 0
            || !timing
                .out()
                .equals(
                    (share == rounds ? reference : run(List.of(binary), share, directory)).out())) {
          line.append(
              "; "
                  + peer.name()
                  + (timing.status() == 124 ? " over " + PATIENCE + " s" : " fails"));
          continue;
        }
        double fixed =
            share == rounds
                ? 0
                : Math.min(timing.seconds(), run(peer.command(), 1, directory).seconds());
        double ratio = (fixed + (timing.seconds() - fixed) * rounds / share) / reference.seconds();
        logarithms
            .computeIfAbsent(peer.name() + group, _ -> new DoubleSummaryStatistics())
            .accept(Math.log(ratio));
        line.append(
            String.format(
                Locale.ROOT, "; %s %.1fx, %d MiB", peer.name(), ratio, timing.mebibytes()));
      }
      System.out.println(line);
    }
    logarithms.forEach(
        (peer, ratios) ->
            System.out.printf(
                Locale.ROOT,
                "%s: geometric mean %.1fx over %d programs%n",
                peer,
                Math.exp(ratios.getAverage()),
                ratios.getCount()));
  }

  private static List<Peer> peers(Path source, Path ir, Path binary, Path directory) {
    List<Peer> peers =
        new ArrayList<>(
            List.of(
                new Peer("assay", List.of(Speed.ASSAY, "run", ir, "--dir", directory, "--"), 1)));
    peers.add(
        new Peer(
            "assay with Graal",
            List.of(Speed.ASSAY, "run", ir, "--jit=graal", "--dir", directory, "--"),
            1));
    ExternalTool.find("valgrind")
        .ifPresent(_ -> peers.add(new Peer("memcheck", List.of("valgrind", "-q", binary), 16)));
    Sulong.command(source, directory)
        .ifPresent(command -> peers.add(new Peer("Sulong", command, 1)));
    ExternalTool.find("lli-22")
        .ifPresent(
            _ -> {
              peers.add(new Peer("lli", List.of("lli-22", ir), 1));
              peers.add(
                  new Peer("lli's interpreter", List.of("lli-22", "-force-interpreter", ir), 400));
            });
    String wanted = System.getProperty("peers", ".*");
    return peers.stream().filter(peer -> peer.name().matches(wanted)).toList();
  }

  private static long roundsForOneSecond(Path binary, Path directory) {
    long rounds = 16;
    double seconds;
    while ((seconds = run(List.of(binary), rounds, directory).seconds()) < 0.2) {
      rounds *= 4;
    }
    return Math.round(rounds / seconds);
  }

  private static Timing run(List<Object> command, long rounds, Path directory) {
    return Timing.of(
        Stream.of(List.of("timeout", PATIENCE, "env", "-C", directory), command, List.of(rounds))
            .flatMap(List::stream)
            .toArray());
  }

  /**
   * Instructions a second with no guest code compiled, once HotSpot has compiled the interpreter.
   */
  static void interpreter(List<Path> sources, Path directory) {
    DoubleSummaryStatistics logarithms = new DoubleSummaryStatistics();
    ExecutionOptions options =
        ExecutionOptions.DEFAULT
            .withCompile(false)
            .withHost(
                new Host(
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream(),
                    OutputStream.nullOutputStream(),
                    directory));
    for (Path source : sources) {
      IrModule module = IrReader.read(Tools.emitIr(source, "-O2", directory));
      List<String> rounds =
          List.of("" + Math.max(4, 4 * 100_000_000L / instructions(module, options, List.of("4"))));
      long instructions = instructions(module, options, rounds);
      try (Executor executor = new Executor(module, options)) {
        long start = System.nanoTime();
        executor.runMain(rounds);
        double rate = instructions * 1e3 / (System.nanoTime() - start);
        logarithms.accept(Math.log(rate));
        System.out.printf(Locale.ROOT, "%-10s %.0f M instructions/s%n", nameOf(source), rate);
      }
    }
    System.out.printf(
        Locale.ROOT,
        "interpreter: geometric mean %.0f M instructions/s%n",
        Math.exp(logarithms.getAverage()));
  }

  private static long instructions(IrModule module, ExecutionOptions options, List<String> rounds) {
    try (Executor executor = new Executor(module, options.withCounting(true))) {
      executor.runMain(rounds);
      return executor.profile().instructions();
    }
  }
}
