package dev.assay.analysis.count;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;

/**
 * What each cue adds to the logarithm of a guess. The numbers are fitted to the runs of real
 * programs, and a cue that was never seen there adds nothing.
 */
record Weights(Map<String, Double> byCue) {
  static final Weights FITTED = read("weights.properties");

  private static Weights read(String resource) {
    Properties properties = new Properties();
    try (InputStream stream =
        Objects.requireNonNull(Weights.class.getResourceAsStream(resource), resource)) {
      properties.load(stream);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Weights(
        properties.stringPropertyNames().stream()
            .collect(
                Collectors.toUnmodifiableMap(
                    cue -> cue, cue -> Double.parseDouble(properties.getProperty(cue)))));
  }

  /** The product of the cues' factors. */
  double factor(Collection<String> cues) {
    return Math.exp(cues.stream().mapToDouble(cue -> byCue.getOrDefault(cue, 0.0)).sum());
  }
}
