package dev.assay.cli;

import dev.assay.ir.IrModule;
import dev.assay.target.Targets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a cost model's target. */
final class TargetOptions {
  @Option(
      names = "--target",
      paramLabel = "T",
      description =
          "generic, x86-64-v3, aarch64, armv8a, thumbv8m, riscv64, or the path of a target file."
              + " The default follows the module's triple.")
  @Nullable String target;

  @Option(
      names = "--mtriple",
      paramLabel = "TRIPLE",
      description = "Choose the target as if the module had this triple.")
  @Nullable String triple;

  /** A built-in name or a path. */
  String nameFor(IrModule module) {
    return target != null
        ? target
        : Targets.nameForTriple(triple != null ? triple : module.triple());
  }
}
