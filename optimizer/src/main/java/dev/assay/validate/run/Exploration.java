package dev.assay.validate.run;

import dev.assay.runtime.Choices;
import java.util.ArrayList;
import java.util.List;

/** Takes the small choices of a run in every way, one way in each run, depth first. */
final class Exploration implements Choices.Explorer {
  private record Choice(int taken, int options) {}

  private final List<Choice> path = new ArrayList<>();
  private int depth;

  /** For a run that is about to begin. */
  Choices.Explorer fromStart() {
    depth = 0;
    return this;
  }

  @Override
  public int decide(int options) {
    if (depth == path.size()) {
      path.add(new Choice(0, options));
    }
    return path.get(depth++).taken() % options;
  }

  /** False when every way has been taken. */
  boolean advance() {
    while (!path.isEmpty()) {
      Choice last = path.removeLast();
      if (last.taken() + 1 < last.options()) {
        path.add(new Choice(last.taken() + 1, last.options()));
        return true;
      }
    }
    return false;
  }
}
