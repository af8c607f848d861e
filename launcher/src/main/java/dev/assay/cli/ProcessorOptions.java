package dev.assay.cli;

import dev.assay.ir.IrModule;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Target;
import dev.assay.target.Targets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** LLVM's {@code -mcpu} and {@code -mattr}, as far as target files can honour them. */
final class ProcessorOptions {
  @Option(
      names = "--mcpu",
      paramLabel = "CPU",
      description = "Choose the built-in target that models this processor, if there is one.")
  private @Nullable String cpu;

  @Option(
      names = "--mattr",
      paramLabel = "FEATURES",
      split = ",",
      description =
          "As in LLVM. Taking a vector extension away, as -mattr=-avx does, narrows vectors.")
  private List<String> features = new ArrayList<>();

  /** A built-in name or a path. */
  String targetName(TargetOptions options, IrModule module) {
    return cpu == null || options.target != null
        ? options.nameFor(module)
        : Targets.BUILT_IN.stream()
            .filter(name -> !name.equals("generic") && isProcessor(Targets.load(name)))
            .findFirst()
            .orElseGet(() -> options.nameFor(module));
  }

  Target load(String name) {
    return Targets.loadWithout(name, removedFeatures());
  }

  /** What was asked for and does not change the costs. */
  List<String> notes(Target target) {
    List<String> notes = new ArrayList<>();
    if (cpu != null && !isProcessor(target)) {
      notes.add(
          "the costs are those of %s, not of -mcpu=%s; 'assay calibrate --mcpu' makes a target for it"
              .formatted(target.name(), cpu));
    }
    List<String> unknown =
        features.stream()
            .filter(feature -> !target.vectorFeatures().contains(nameOf(feature)))
            .toList();
    if (!unknown.isEmpty()) {
      notes.add(
          "the costs of %s do not depend on -mattr=%s"
              .formatted(target.name(), String.join(",", unknown)));
    }
    return notes;
  }

  /** The options that, beside the target's name, give the same costs again. */
  List<String> asOptions() {
    return features.isEmpty() ? List.of() : List.of("--mattr=" + String.join(",", features));
  }

  private boolean isProcessor(Target target) {
    LlvmTarget llvm = target.llvm();
    return target.name().equals(cpu) || (llvm != null && llvm.cpu().equals(cpu));
  }

  /** The last mention of a feature counts. */
  private Set<String> removedFeatures() {
    Set<String> removed = new HashSet<>();
    for (String feature : features) {
      if (feature.startsWith("-")) {
        removed.add(nameOf(feature));
      } else {
        removed.remove(nameOf(feature));
      }
    }
    return removed;
  }

  private static String nameOf(String feature) {
    return feature.replaceFirst("^[+-]", "");
  }
}
