package dev.assay.bench;

import dev.assay.testing.Project;
import dev.assay.text.RoundTrip;
import dev.assay.tool.ExternalTool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** Round-trips every {@code .ll} file below the given paths through {@code opt}, and counts. */
public final class RoundTripSurvey {
  private RoundTripSurvey() {}

  public static void main(String[] paths) throws IOException {
    RoundTrip roundTrip = new RoundTrip(ExternalTool.llvm("opt").orElseThrow());
    Map<RoundTrip.Kind, Integer> counts = new EnumMap<>(RoundTrip.Kind.class);
    for (String path : paths) {
      for (Path file : Project.files(Path.of(path), ".ll")) {
        RoundTrip.Result result = roundTrip.check(file);
        counts.merge(result.kind(), 1, Integer::sum);
        if (result.kind() != RoundTrip.Kind.SAME) {
          System.out.println(result.kind() + " " + file + "\n" + result.detail());
        }
      }
    }
    System.out.println(counts);
  }
}
