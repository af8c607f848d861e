package dev.assay.analysis;

import dev.assay.ir.Function;

/**
 * The key of one cached result in {@link Analyses}. Declare it as a constant beside the result's
 * class.
 */
public final class Analysis<T> {
  /** Computes a result, asking the cache for the function and for other results. */
  public interface Computation<T> {
    T compute(Analyses analyses);
  }

  private final String name;
  private final boolean readsInstructions;
  private final Computation<T> computation;

  private Analysis(String name, boolean readsInstructions, Computation<T> computation) {
    this.name = name;
    this.readsInstructions = readsInstructions;
    this.computation = computation;
  }

  /** An analysis that holds until a block or an edge changes. */
  public static <T> Analysis<T> ofControlFlow(String name, Computation<T> computation) {
    return new Analysis<>(name, false, computation);
  }

  /** An analysis that holds until anything in the function changes. */
  public static <T> Analysis<T> ofCode(String name, Computation<T> computation) {
    return new Analysis<>(name, true, computation);
  }

  long version(Function function) {
    return readsInstructions ? function.modificationCount() : function.cfgModificationCount();
  }

  T compute(Analyses analyses) {
    return computation.compute(analyses);
  }

  @Override
  public String toString() {
    return name;
  }
}
