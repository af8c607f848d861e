package dev.assay.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cost.CostModel;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassManager;
import dev.assay.pipeline.PassList;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Target;
import dev.assay.target.Targets;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import dev.assay.text.IrPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares the loop passes with those of {@code opt-22} on the loop kernels. Both start from the
 * same IR, and both results go through {@code llc-22 -O2 -disable-lsr}.
 *
 * <pre>
 * LoopKernels DIRECTORY x86-64-v3 [PASSES]    executed instructions, by cachegrind
 * LoopKernels DIRECTORY TARGET [PASSES]       instructions in innermost loops
 * </pre>
 *
 * The IR and assembly of both are left in the directory.
 */
public final class LoopKernels {
  private static final String PREPARATION = "sroa,early-cse,simplifycfg,instsimplify";
  private static final String PASSES =
      "loop(loop-rotate),loop-mssa(licm),loop(indvars,loop-deletion),loop(loop-reduce)";
  private static final Pattern JUMP = Pattern.compile("\t[bj]\t\\.L(BB\\w+)");
  private static final Pattern FUNCTION = Pattern.compile("^([a-z_0-9]+):");
  private static final Pattern BLOCK = Pattern.compile("^(?:\\.L(BB\\w+):|(?:#|//|@) %bb)");

  private final Path directory;
  private final Target target;
  private final LlvmTarget llvm;

  private LoopKernels(Path directory, Target target) {
    this.directory = directory;
    this.target = target;
    llvm = Objects.requireNonNull(target.llvm());
  }

  public static void main(String[] arguments) throws IOException {
    new LoopKernels(Files.createDirectories(Path.of(arguments[0])), Targets.load(arguments[1]))
        .compare(arguments.length > 2 ? arguments[2] : PASSES);
  }

  private void compare(String passes) throws IOException {
    Path raw = directory.resolve("raw.ll");
    Tools.output(
        "clang-22",
        "--target=" + llvm.triple(),
        "-O2",
        "-Xclang",
        "-disable-llvm-passes",
        "-fno-discard-value-names",
        "-w",
        "-S",
        "-emit-llvm",
        Project.resource("loop-kernels/kernels.c"),
        "-o",
        raw);
    Files.writeString(
        raw,
        Files.readString(raw)
            .replaceAll("\"(target-cpu|target-features|tune-cpu)\"=\"[^\"]*\"", ""));
    Path input = llvm("opt-22", raw, "input.ll", "-S", "-passes=" + PREPARATION);
    IrModule module = IrReader.read(input);
    List<String> kernels =
        module.functions().stream()
            .filter(kernel -> !kernel.isDeclaration())
            .map(Function::name)
            .toList();
    new PassManager(
            PassList.parse(passes),
            new PassConfiguration(CostModel.of(target, module.layout())),
            List.of())
        .run(module);
    Path ours =
        compile(
            Files.writeString(directory.resolve("assay.ll"), IrPrinter.print(module)), "assay.s");
    Path theirs = compile(llvm("opt-22", input, "llvm.ll", "-S", "-passes=" + passes), "llvm.s");
    if (llvm.triple().startsWith("x86_64")) {
      List<String> outputs = new ArrayList<>();
      report(kernels, executed(ours, kernels, outputs), executed(theirs, kernels, outputs));
      assertThat(outputs.getFirst()).as("what the kernels compute").isEqualTo(outputs.getLast());
    } else {
      report(kernels, inInnermostLoops(ours), inInnermostLoops(theirs));
    }
  }

  private Path compile(Path ir, String name) {
    return llvm("llc-22", ir, name, "-O2", "-disable-lsr", "-relocation-model=pic");
  }

  private Path llvm(String tool, Path input, String name, String... options) {
    Path output = directory.resolve(name);
    Tools.output(
        tool,
        Stream.of(llvm.options(), List.of(options), List.of(input, "-o", output))
            .flatMap(List::stream)
            .toArray());
    return output;
  }

  private Map<String, Long> executed(Path assembly, List<String> kernels, List<String> outputs)
      throws IOException {
    Path binary = directory.resolve("kernels");
    Path counts = directory.resolve("counts");
    Tools.output(
        "clang-22",
        "-O1",
        "-DKERNELS="
            + kernels.stream().map(name -> "K(" + name + ")").collect(Collectors.joining(" ")),
        Project.resource("loop-kernels/driver.c"),
        assembly,
        "-o",
        binary);
    outputs.add(
        Tools.output(
            "valgrind",
            "--tool=cachegrind",
            "--cache-sim=no",
            "--cachegrind-out-file=" + counts,
            binary));
    Map<String, Long> executed = new HashMap<>();
    String function = "";
    for (String line : Files.readAllLines(counts)) {
      if (line.startsWith("fn=")) {
        function = line.substring("fn=".length());
      } else if (line.matches("\\d+ \\d+")) {
        executed.merge(function, Long.parseLong(line.substring(line.indexOf(' ') + 1)), Long::sum);
      }
    }
    return executed;
  }

  /** Reads the comments with which {@code llc} says what loop each block is in. */
  private static Map<String, Long> inInnermostLoops(Path assembly) throws IOException {
    List<String> lines = Files.readAllLines(assembly);
    record Line(String function, String block, String text) {}
    List<Line> instructions = new ArrayList<>();
    Map<String, String> loops = new HashMap<>();
    Set<String> innermost = new HashSet<>();
    String function = "";
    String label = "";
    for (String line : lines) {
      Matcher start = FUNCTION.matcher(line);
      Matcher block = BLOCK.matcher(line);
      function = start.find() ? start.group(1) : function;
      if (block.find()) {
        label = Objects.toString(block.group(1), function + line);
      }
      if (line.contains("Inner Loop Header")) {
        innermost.add(label);
        loops.put(label, label);
      } else if (line.contains("in Loop: Header=")) {
        loops.put(label, line.replaceAll(".*Header=(\\w+).*", "$1"));
      } else if (line.matches("\t[a-z].*")) {
        instructions.add(new Line(function, label, line));
      }
    }
    Map<String, Map<String, Long>> sizes = new HashMap<>();
    for (Line line : instructions) {
      String loop = loops.getOrDefault(line.block(), "");
      Matcher jump = JUMP.matcher(line.text());
      // A jump out of the loop is written in its last block, but runs only once.
      if (!jump.matches() || loop.equals(loops.get(jump.group(1)))) {
        sizes.computeIfAbsent(line.function(), _ -> new HashMap<>()).merge(loop, 1L, Long::sum);
      }
    }
    return sizes.entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                entry ->
                    entry.getValue().entrySet().stream()
                        .filter(size -> innermost.contains(size.getKey()))
                        .mapToLong(Map.Entry::getValue)
                        .sum()));
  }

  /** A kernel without a loop counts as one instruction. */
  private static void report(
      List<String> kernels, Map<String, Long> ours, Map<String, Long> theirs) {
    List<Double> ratios = new ArrayList<>();
    for (String kernel : kernels) {
      long a = Math.max(1, ours.getOrDefault(kernel, 0L));
      long b = Math.max(1, theirs.getOrDefault(kernel, 0L));
      ratios.add(a / (double) b);
      System.out.printf("%-16s %8d %8d %6.3f%n", kernel, a, b, ratios.getLast());
    }
    System.out.printf(
        "%d kernels: Assay / opt-22 is %.3f in geometric mean, and at worst %.3f%n",
        kernels.size(),
        Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow()),
        Collections.max(ratios));
  }
}
