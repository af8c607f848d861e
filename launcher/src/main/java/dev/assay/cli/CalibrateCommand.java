package dev.assay.cli;

import dev.assay.audit.calibrate.Calibration;
import dev.assay.audit.llvm.LlvmTools;
import dev.assay.ir.IrModule;
import dev.assay.source.InputException;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Targets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code assay calibrate}: writes a target file from measurements of LLVM's back end. */
@Command(
    description = "Measure a processor with llc and llvm-mca, and write its target file.",
    footer = {
      "  assay calibrate --extends x86-64-v3 --mcpu znver3 -o zen3.target",
      "  assay calibrate --extends aarch64 --mcpu cortex-a55 -o a55.target samples/*.ll"
    })
final class CalibrateCommand extends Subcommand {
  @Parameters(
      paramLabel = "SAMPLE",
      description =
          "Optimized IR for this processor, to fit the weights of the context rules to. Without"
              + " any, those of the base are kept.")
  List<Path> samples = new ArrayList<>();

  @Option(
      names = {"--extends", "--target"},
      required = true,
      paramLabel = "T",
      description =
          "The target whose registers, addressing modes and immediates the processor has.")
  String base = "";

  @Option(
      names = "--mcpu",
      paramLabel = "CPU",
      description = "LLVM's name for the processor. Default: that of the base.")
  @Nullable String cpu;

  @Option(names = "--mtriple", paramLabel = "TRIPLE", description = "Default: that of the base.")
  @Nullable String triple;

  @Option(
      names = "--mattr",
      paramLabel = "FEATURES",
      description = "As for llc, such as +zbb,+zba.")
  @Nullable String features;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The target's name in reports. Default: the processor's.")
  @Nullable String name;

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description = "Keep the answers of LLVM's tools here, and reuse them.")
  @Nullable Path cache;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Default: standard output.")
  Path output = Path.of("-");

  @Override
  public Integer call() {
    LlvmTarget llvm = processor(Targets.load(base).llvm());
    List<IrModule> modules =
        samples.stream().map(file -> ModuleInput.read(file, streams())).toList();
    Calibration.Result measured = new Calibration(new LlvmTools(cache), base, llvm).run(modules);
    streams().write(output, measured.file(name != null ? name : llvm.cpu(), baseSeenFrom(output)));
    err()
        .println(
            "measured "
                + measured.prices().size()
                + " prices for "
                + llvm.cpu()
                + (samples.isEmpty()
                    ? ""
                    : ", and fitted "
                        + measured.weights().size()
                        + " weights to "
                        + measured.functions()
                        + " functions"));
    return ExitStatus.OK;
  }

  private LlvmTarget processor(@Nullable LlvmTarget inherited) {
    if (inherited != null) {
      return new LlvmTarget(
          Objects.requireNonNullElse(triple, inherited.triple()),
          Objects.requireNonNullElse(cpu, inherited.cpu()),
          Objects.requireNonNullElse(features, inherited.features()));
    }
    if (triple == null || cpu == null) {
      throw new InputException(
          "'" + base + "' names no LLVM processor, so --mtriple and --mcpu are needed");
    }
    return new LlvmTarget(triple, cpu, Objects.requireNonNullElse(features, ""));
  }

  /** A path after {@code extends} starts from the directory of the file that has it. */
  private String baseSeenFrom(Path file) {
    return Targets.isBuiltIn(base)
        ? base
        : "./"
            + file.toAbsolutePath()
                .normalize()
                .resolveSibling("")
                .relativize(Path.of(base).toAbsolutePath().normalize());
  }
}
