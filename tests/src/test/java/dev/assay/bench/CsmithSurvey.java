package dev.assay.bench;

import dev.assay.builtins.CsmithProgram;
import dev.assay.builtins.CsmithProgram.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/**
 * Runs csmith's programs until enough have given the native checksum: {@code COUNT DIRECTORY}. The
 * directory keeps them for the next time.
 */
public final class CsmithSurvey {
  private CsmithSurvey() {}

  public static void main(String[] words) throws IOException {
    int wanted = Integer.parseInt(words[0]);
    Path directory = Files.createDirectories(Path.of(words[1]).toAbsolutePath());
    Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
    for (int seed = 1; counts.getOrDefault(Verdict.SAME_CHECKSUM, 0) < wanted; seed++) {
      CsmithProgram program = new CsmithProgram(seed, directory);
      CsmithProgram.Result result = program.check();
      counts.merge(result.verdict(), 1, Integer::sum);
      if (!result.detail().isEmpty() || result.verdict() == Verdict.DIFFERENT) {
        System.out.println(
            "seed "
                + seed
                + " "
                + program.level()
                + " "
                + result.verdict()
                + ": "
                + result.detail());
      }
    }
    System.out.println(counts);

    System.exit(counts.containsKey(Verdict.DIFFERENT) ? 1 : 0);
  }
}
