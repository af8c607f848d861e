package dev.assay.cli;

import dev.assay.source.InputException;
import dev.assay.validate.ValidationOptions;
import picocli.CommandLine.Option;

/** How hard {@code diff} and {@code opt} look for a counterexample. */
final class SearchOptions {
  private static final int MAX_VSCALE = 16;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides the generated inputs (default: 0).")
  long seed;

  @Option(
      names = "--effort",
      paramLabel = "X",
      description = "Multiplies the work spent on each function (default: 1).")
  double effort = 1;

  @Option(
      names = "--vscale",
      paramLabel = "N",
      description = "The multiple of scalable vectors (default: 2).")
  int vscale = ValidationOptions.DEFAULT.vscale();

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description =
          "The most instructions that one run of the source may take (default: 20000000).")
  long maxSteps = ValidationOptions.DEFAULT.maxSteps();

  ValidationOptions options() {
    if (!(effort > 0 && effort <= 1e6)) {
      throw new InputException("--effort takes a number above 0 and up to 1000000, not " + effort);
    }
    if (vscale < 1 || vscale > MAX_VSCALE) {
      throw new InputException(
          "--vscale takes a number from 1 to " + MAX_VSCALE + ", not " + vscale);
    }
    if (maxSteps < 1) {
      throw new InputException("--max-steps takes a positive number, not " + maxSteps);
    }
    return ValidationOptions.DEFAULT
        .withSeed(seed)
        .withEffort(effort)
        .withVscale(vscale)
        .withMaxSteps(Math.min(maxSteps, 1L << 50));
  }
}
