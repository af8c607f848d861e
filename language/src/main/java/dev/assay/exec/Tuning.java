package dev.assay.exec;

import com.oracle.truffle.api.Truffle;
import java.util.Map;

/**
 * The engine options under which Assay runs fastest. Graal is itself Java code here, so compiling
 * is dear and is done once, late.
 */
public final class Tuning {
  /** For {@code Context.Builder.options}, with experimental options allowed. */
  public static final Map<String, String> OPTIONS =
      Map.of(
          "engine.MultiTier",
          "false",
          "engine.SingleTierCompilationThreshold",
          "20000",
          "engine.OSRCompilationThreshold",
          "20480",
          "engine.OSRMaxCompilationReAttempts",
          "100",
          "engine.Splitting",
          "false",
          "compiler.InliningRecursionDepth",
          "0",
          "compiler.InliningExpansionBudget",
          "6000",
          "compiler.InliningInliningBudget",
          "6000",
          "engine.CompilerThreads",
          "1");

  private Tuning() {}

  /**
   * Whether this JVM was started with the Graal compiler. Without it the options are not accepted.
   */
  public static boolean canCompile() {
    return !Truffle.getRuntime().getName().equals("Interpreted");
  }
}
