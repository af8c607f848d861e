package dev.assay.bench;

import dev.assay.audit.llvm.LlvmTools;
import dev.assay.audit.llvm.MachineFunction;
import dev.assay.audit.llvm.Timing;
import dev.assay.ir.Function;
import dev.assay.link.IrReader;
import dev.assay.source.InputException;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Targets;
import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Compares {@code slp-vectorizer} with LLVM's on functions of one block, by the reciprocal
 * throughput that {@code llvm-mca} gives {@code llc}'s code. Both get the same scalar IR.
 *
 * <p>Arguments: {@code [--target=NAME] [FILE...]}. A C file is compiled at {@code -O2} without
 * vectorizers; IR is taken as it is. The default is the kernels that the pass was tuned on; {@code
 * kernels/slp-held-out.c} has others.
 */
public final class SlpKernels {
  private static final String TARGET_OPTION = "--target=";

  private final LlvmTools tools =
      new LlvmTools(Path.of(System.getProperty("java.io.tmpdir"), "assay-slp-kernels"));
  private final String target;
  private final LlvmTarget llvm;
  private final List<double[]> results = new ArrayList<>();

  private SlpKernels(String target) {
    this.target = target;
    llvm = Objects.requireNonNull(Targets.load(target).llvm());
  }

  public static void main(String[] arguments) throws IOException {
    List<String> files = new ArrayList<>(List.of(arguments));
    boolean hasTarget = !files.isEmpty() && files.getFirst().startsWith(TARGET_OPTION);
    SlpKernels kernels =
        new SlpKernels(
            hasTarget ? files.removeFirst().substring(TARGET_OPTION.length()) : "x86-64-v3");
    System.out.printf("%-40s %8s %8s %8s%n", "cycles", "scalar", "LLVM", "Assay");
    for (Path file :
        files.isEmpty()
            ? List.of(
                Project.resource("kernels/slp.c"), Project.resource("kernels/slp-applications.c"))
            : files.stream().map(Path::of).toList()) {
      try {
        kernels.measure(file);
      } catch (InputException e) {
        System.out.println("skipped " + file + ": " + e.getMessage());
      }
    }
    kernels.summarize();
  }

  private void measure(Path file) throws IOException {
    String source = Files.readString(file);
    if (file.toString().endsWith(".c")) {
      source =
          tools.output(
              "clang",
              List.of(
                  "--target=" + llvm.triple(),
                  "-O2",
                  "-fno-vectorize",
                  "-fno-slp-vectorize",
                  "-fno-math-errno",
                  "-S",
                  "-emit-llvm",
                  "-xc",
                  "-",
                  "-o-"),
              source);
    }
    // Both vectorizers and llc are to see the chosen processor, not one that the file names.
    source =
        source.replaceAll(
            "\"(target-cpu|target-features|tune-cpu|min-legal-vector-width)\"=\"[^\"]*\"",
            "\"retargeted\"");
    String scalar = opt("verify", source);
    Cli.Result ours =
        Cli.assayWithInput(
            scalar, "opt", "-", "--passes=slp-vectorizer", "--no-validate", TARGET_OPTION + target);
    if (ours.status() != 0) {
      throw new IllegalStateException(file + ": " + ours.err());
    }
    List<String> names =
        IrReader.read(file.toString(), scalar).functions().stream()
            .filter(function -> function.blockCount() == 1)
            .map(Function::reference)
            .toList();
    if (names.isEmpty()) {
      return;
    }
    List<List<Timing>> timings =
        Stream.of(scalar, opt("slp-vectorizer", scalar), ours.out())
            .map(module -> time(module, names))
            .toList();
    for (int i = 0; i < names.size(); i++) {
      int index = i;
      double[] cycles =
          timings.stream().mapToDouble(column -> column.get(index).throughput()).toArray();
      if (Arrays.stream(cycles).allMatch(value -> value > 0)) {
        results.add(cycles);
        System.out.printf(
            "%-40s %8.1f %8.1f %8.1f%n",
            file.getFileName() + " " + names.get(i), cycles[0], cycles[1], cycles[2]);
      }
    }
  }

  private String opt(String pass, String module) {
    List<String> arguments = new ArrayList<>(llvm.options());
    arguments.addAll(List.of("-S", "-passes=" + pass));
    return tools.output("opt", arguments, module);
  }

  private List<Timing> time(String module, List<String> names) {
    Map<String, MachineFunction> compiled = MachineFunction.compile(tools, llvm, module, false);
    return Timing.measure(
        tools,
        llvm,
        names.stream()
            .map(
                name ->
                    compiled.getOrDefault(name, new MachineFunction(List.of())).blocks().stream()
                        .flatMap(block -> block.instructions().stream())
                        .toList())
            .toList());
  }

  private void summarize() {
    System.out.printf(
        "%d kernels. Geometric mean of Assay over LLVM %.3f, over scalar %.3f. Ahead on %d, behind"
            + " on %d. Slower than scalar: Assay %d, LLVM %d.%n",
        results.size(),
        meanRatio(1),
        meanRatio(0),
        countSlower(1, 2),
        countSlower(2, 1),
        countSlower(2, 0),
        countSlower(1, 0));
  }

  private double meanRatio(int baseline) {
    return Math.exp(
        results.stream()
            .mapToDouble(cycles -> Math.log(cycles[2] / cycles[baseline]))
            .average()
            .orElse(0));
  }

  private long countSlower(int column, int than) {
    return results.stream().filter(cycles -> cycles[column] > cycles[than]).count();
  }
}
