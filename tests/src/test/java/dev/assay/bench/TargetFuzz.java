package dev.assay.bench;

import dev.assay.target.TargetMutator;
import java.io.IOException;
import java.nio.file.Path;

/**
 * {@code TargetFuzz COUNT SEED OUT} reads mutations of the target files, and prices code with those
 * that are accepted. Failures are saved in the directory OUT.
 */
public final class TargetFuzz {
  private TargetFuzz() {}

  public static void main(String[] arguments) throws IOException {
    TargetMutator mutator = new TargetMutator(Long.parseLong(arguments[1]));
    Path out = Path.of(arguments.length > 2 ? arguments[2] : ".");
    DamageRun.run(Integer.parseInt(arguments[0]), mutator::next, mutator::check, out, ".target");
  }
}
