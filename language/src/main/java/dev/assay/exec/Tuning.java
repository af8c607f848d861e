package dev.assay.exec;

import com.oracle.truffle.api.Truffle;
import java.util.Map;

/**
 * The engine options under which Assay runs fastest. Graal is itself Java code here, so compiling
 * is dear: it is done once, late, and with little inlining.
 */
public final class Tuning {
  /**
   * For {@code Context.Builder.options}, with experimental options allowed, where {@link
   * #canCompile}.
   */
  public static final Map<String, String> OPTIONS =
      Map.ofEntries(
          Map.entry("engine.MultiTier", "false"),
          Map.entry("engine.SingleTierCompilationThreshold", "20000"),
          Map.entry("engine.OSRCompilationThreshold", "20480"),
          Map.entry("engine.OSRMaxCompilationReAttempts", "100"),
          Map.entry("engine.Splitting", "false"),
          Map.entry("compiler.InliningRecursionDepth", "0"),
          Map.entry("compiler.InliningExpansionBudget", "6000"),
          Map.entry("compiler.InliningInliningBudget", "6000"));

  private Tuning() {}

  /** Whether this JVM was started with the Graal compiler. */
  public static boolean canCompile() {
    return !Truffle.getRuntime().getName().equals("Interpreted");
  }
}
