package dev.assay.bench;

import dev.assay.target.TargetMutator;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code TargetFuzz COUNT SEED} reads mutations of the target files, and prices code with those
 * that are accepted.
 */
public final class TargetFuzz {
  private TargetFuzz() {}

  public static void main(String[] arguments) {
    TargetMutator mutator = new TargetMutator(Long.parseLong(arguments[1]));
    int count = Integer.parseInt(arguments[0]);
    int accepted = 0;
    int failures = 0;
    Set<String> kinds = new HashSet<>();
    for (int i = 0; i < count; i++) {
      byte[] text = mutator.next();
      try {
        accepted += mutator.check(text) ? 1 : 0;
      } catch (RuntimeException | AssertionError | VirtualMachineError e) {
        failures++;
        String kind =
            e.getClass().getSimpleName()
                + Stream.of(e.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev."))
                    .limit(3)
                    .toList();
        if (kinds.add(kind)) {
          System.out.println(kind + "\n" + new String(text, StandardCharsets.UTF_8));
        }
      }
    }
    System.out.printf("%d inputs: %d accepted, %d failures%n", count, accepted, failures);
  }
}
