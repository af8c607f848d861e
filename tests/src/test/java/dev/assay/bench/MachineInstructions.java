package dev.assay.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.pass.Pass;
import dev.assay.pipeline.PassList;
import dev.assay.source.OutputFile;
import dev.assay.testing.Cli;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Counts the machine instructions that programs execute after Assay's passes and after the same
 * passes of {@code opt-22}. Both results go through {@code llc-22 -O2 -disable-lsr} for x86-64-v3,
 * and cachegrind counts what runs in the program's own functions.
 *
 * <pre>
 * MachineInstructions [--passes=A,B] [--llvm-passes=A,B] [--arg=N] [--functions] [OPT-OPTION...] FILE_OR_DIR...
 * </pre>
 *
 * <p>Programs are C, C++ or IR with a {@code main}. LLVM's list is by default Assay's without its
 * parameters. Files and counts are kept in {@code target/machine-instructions}, so only what
 * changed runs again.
 */
public final class MachineInstructions {
  private static final Set<String> LOOP_PASSES =
      Set.of("licm", "indvars", "loop-rotate", "loop-deletion", "loop-reduce");
  private static final String RAW = "-O2 -Xclang -disable-llvm-passes -march=x86-64-v3";

  private record Run(String output, Map<String, Long> counts) {
    long total() {
      return counts.values().stream().mapToLong(Long::longValue).sum();
    }
  }

  private final Arguments arguments;
  private final Path directory;
  private final String passes;
  private final String llvmPasses;

  private MachineInstructions(Arguments arguments) throws IOException {
    this.arguments = arguments;
    directory =
        Files.createDirectories(
            Path.of(arguments.take("--work", "target/machine-instructions")).toAbsolutePath());
    passes = arguments.take("--passes", "default");
    llvmPasses = arguments.take("--llvm-passes", forLlvm(PassList.parse(passes)));
  }

  public static void main(String[] words) throws IOException {
    new MachineInstructions(new Arguments(words)).report();
  }

  /** The same list as {@code opt} takes it. */
  static String forLlvm(List<Pass> passes) {
    return passes.stream()
        .map(Pass::name)
        .map(
            name ->
                !LOOP_PASSES.contains(name)
                    ? name
                    : (name.equals("licm") ? "loop-mssa(" : "loop(") + name + ")")
        .collect(Collectors.joining(",", "function(", ")"));
  }

  private void report() throws IOException {
    String argument = arguments.take("--arg", "3");
    boolean byFunction = arguments.takeFlag("--functions");
    System.out.printf("%-20s %14s %14s %7s%n", "program", "opt-22", "assay", "ratio");
    List<Double> ratios = new ArrayList<>();
    for (Path source : arguments.files(".c", ".cpp", ".ll")) {
      Path raw = raw(source);
      Path ours = directory.resolve(source.getFileName() + ".assay.ll");
      Path theirs = directory.resolve(source.getFileName() + ".llvm.ll");
      Cli.Result result =
          Cli.assay(
              Stream.concat(
                      Stream.of(
                          "opt",
                          raw,
                          "--no-validate",
                          "--target=x86-64-v3",
                          "--passes=" + passes,
                          "-o",
                          ours),
                      arguments.options().stream())
                  .toArray());
      assertThat(result.status()).as(result.err()).isZero();
      Tools.output("opt-22", "-S", "-passes=" + llvmPasses, raw, "-o", theirs);
      Run llvm = run(theirs, argument);
      Run assay = run(ours, argument);
      assertThat(assay.output()).as("output of %s", source).isEqualTo(llvm.output());
      ratios.add((double) assay.total() / llvm.total());
      System.out.printf(
          Locale.ROOT,
          "%-20s %,14d %,14d %7.3f%n",
          source.getFileName(),
          llvm.total(),
          assay.total(),
          ratios.getLast());
      if (byFunction) {
        printWorstFunctions(llvm, assay);
      }
    }
    System.out.printf(
        Locale.ROOT,
        "geometric mean %.3f, worst %.3f%n",
        Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow()),
        Collections.max(ratios));
  }

  private static void printWorstFunctions(Run llvm, Run assay) {
    ToLongFunction<String> gain =
        name -> llvm.counts().getOrDefault(name, 0L) - assay.counts().getOrDefault(name, 0L);
    assay.counts().keySet().stream()
        .filter(name -> gain.applyAsLong(name) * 500 < -llvm.total())
        .sorted(Comparator.comparingLong(gain))
        .limit(5)
        .forEach(
            name ->
                System.out.printf(
                    Locale.ROOT,
                    "%-20s %,14d %,14d   %s%n",
                    "",
                    llvm.counts().get(name),
                    assay.counts().get(name),
                    name));
  }

  private Path raw(Path source) throws IOException {
    if (source.toString().endsWith(".ll")) {
      return source;
    }
    Path raw =
        directory.resolve(
            source.getFileName()
                + "."
                + Integer.toHexString(Files.readString(source).hashCode())
                + ".ll");
    return Files.exists(raw) ? raw : Files.move(Tools.emitIr(source, RAW, directory), raw);
  }

  private Run run(Path ir, String argument) throws IOException {
    String text = Files.readString(ir, StandardCharsets.ISO_8859_1);
    String stem = "%s.%08x".formatted(ir, (text + argument).hashCode());
    Path counts = Path.of(stem + ".counts");
    Path output = Path.of(stem + ".output");
    if (!Files.exists(output)) {
      Tools.output(
          "llc-22",
          "-O2",
          "-disable-lsr",
          "-mcpu=x86-64-v3",
          "-relocation-model=pic",
          ir,
          "-o",
          ir + ".s");
      Tools.output("clang++-22", ir + ".s", "-o", ir + ".bin", "-lm");
      OutputFile.replace(
          output,
          Tools.output(
              "valgrind",
              "--tool=cachegrind",
              "--cache-sim=no",
              "--demangle=no",
              "--cachegrind-out-file=" + counts,
              ir + ".bin",
              argument));
    }
    Set<String> own =
        Pattern.compile("(?m)^define [^@]*@\"?([^(\"]+)")
            .matcher(text)
            .results()
            .map(match -> match.group(1))
            .collect(Collectors.toSet());
    Map<String, Long> byFunction = new TreeMap<>();
    String function = "";
    for (String line : Files.readAllLines(counts)) {
      if (line.startsWith("fn=") || line.startsWith("fl=")) {
        function = line.substring("fn=".length());
      } else if (own.contains(function) && line.matches("\\d+ \\d+")) {
        byFunction.merge(
            function, Long.parseLong(line.substring(line.indexOf(' ') + 1)), Long::sum);
      }
    }
    return new Run(Files.readString(output), byFunction);
  }
}
