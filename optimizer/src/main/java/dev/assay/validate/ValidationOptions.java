package dev.assay.validate;

/**
 * How hard to look, and what may be assumed. Results depend on these alone, never on time.
 *
 * @param effort scales the work spent on a function; 1 is the default of {@code assay diff}
 * @param shrinking whether to simplify a counterexample
 * @param exhaustive whether to try every input of up to 32 bits, however long that takes
 * @param local whether the optimizer knew no more of any callee than its attributes, so that each
 *     may be left unknown
 * @param maxSteps the most instructions that one run of the source may execute
 */
public record ValidationOptions(
    long seed,
    double effort,
    boolean shrinking,
    boolean exhaustive,
    boolean local,
    int vscale,
    long maxSteps) {
  public static final ValidationOptions DEFAULT =
      new ValidationOptions(0, 1, true, false, false, 2, 20_000_000);

  public ValidationOptions withSeed(long value) {
    return new ValidationOptions(value, effort, shrinking, exhaustive, local, vscale, maxSteps);
  }

  public ValidationOptions withEffort(double value) {
    return new ValidationOptions(seed, value, shrinking, exhaustive, local, vscale, maxSteps);
  }

  public ValidationOptions withShrinking(boolean value) {
    return new ValidationOptions(seed, effort, value, exhaustive, local, vscale, maxSteps);
  }

  public ValidationOptions withExhaustive(boolean value) {
    return new ValidationOptions(seed, effort, shrinking, value, local, vscale, maxSteps);
  }

  public ValidationOptions withLocal(boolean value) {
    return new ValidationOptions(seed, effort, shrinking, exhaustive, value, vscale, maxSteps);
  }

  public ValidationOptions withVscale(int value) {
    return new ValidationOptions(seed, effort, shrinking, exhaustive, local, value, maxSteps);
  }

  public ValidationOptions withMaxSteps(long value) {
    return new ValidationOptions(seed, effort, shrinking, exhaustive, local, vscale, value);
  }
}
