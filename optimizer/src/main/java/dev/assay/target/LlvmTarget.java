package dev.assay.target;

import java.util.ArrayList;
import java.util.List;

/**
 * What to tell {@code llc} and {@code llvm-mca} so that they model a target.
 *
 * @param features as for {@code -mattr}, or empty
 */
public record LlvmTarget(String triple, String cpu, String features) {
  public List<String> options() {
    List<String> options = new ArrayList<>(List.of("-mtriple=" + triple, "-mcpu=" + cpu));
    if (!features.isEmpty()) {
      options.add("-mattr=" + features);
    }
    return options;
  }
}
