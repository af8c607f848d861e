package dev.assay.cli;

import dev.assay.cost.CostModel;
import dev.assay.pass.Forcing;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.Settings;
import dev.assay.pass.Tunable;
import dev.assay.pipeline.PassList;
import dev.assay.pipeline.Passes;
import dev.assay.source.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The options that say which passes run, and with what settings. */
final class PipelineOptions {
  @Option(
      names = {"-p", "--passes"},
      paramLabel = "A,B",
      description =
          "Run these passes in place of the default pipeline. 'verify' only reads, verifies and"
              + " prints.")
  private @Nullable String passes;

  @Option(
      names = "--force",
      paramLabel = "N=take|refuse",
      split = ",",
      description = "Overrule the decision that --remarks shows as #N.")
  private Map<Integer, Outcome> forced = new LinkedHashMap<>();

  /** LLVM's older spelling, as in {@code opt -sroa -O2}, in the order given. */
  private final List<String> flagged = new ArrayList<>();

  private final Map<Tunable<?>, String> tuned = new LinkedHashMap<>();

  private enum Outcome {
    TAKE,
    REFUSE
  }

  /** Adds an option for each tunable, and the hidden flags that name a pass or a level. */
  void addTo(CommandSpec spec) {
    for (Tunable<?> tunable : Passes.tunables()) {
      boolean isFlag = tunable.defaultValue() instanceof Boolean;
      spec.addOption(
          option("--" + tunable.name(), text -> tuned.put(tunable, text))
              .arity(isFlag ? "0..1" : "1")
              .paramLabel(tunable.defaultValue() instanceof Integer ? "N" : "VALUE")
              .type(isFlag ? boolean.class : String.class)
              .description(tunable.description() + " Default: " + tunable.defaultText() + ".")
              .build());
    }
    Passes.all().forEach(pass -> addFlag(spec, "--" + pass.name(), pass.name()));
    for (String level : List.of("O0", "O1", "O2", "O3", "Os", "Oz")) {
      addFlag(spec, "--" + level, "default<" + level + ">");
    }
  }

  private void addFlag(CommandSpec spec, String name, String pipeline) {
    spec.addOption(
        option(name, _ -> flagged.add(pipeline)).type(boolean.class).hidden(true).build());
  }

  private static OptionSpec.Builder option(String name, Consumer<String> action) {
    return OptionSpec.builder(name)
        .hasInitialValue(false)
        .setter(
            new ISetter() {
              @Override
              public <T> T set(T value) {
                action.accept(String.valueOf(value));
                return value;
              }
            });
  }

  List<Pass> passes() {
    if (passes != null && !flagged.isEmpty()) {
      throw new InputException("name passes either with --passes or with flags, not both");
    }
    return PassList.parse(
        passes != null ? passes : flagged.isEmpty() ? "default" : String.join(",", flagged));
  }

  /** Whether the user chose the passes. */
  boolean namesPasses() {
    return passes != null || !flagged.isEmpty();
  }

  PassConfiguration configuration(CostModel model) {
    return new PassConfiguration(model, settings(), Forcing.byNumber(outcomes()));
  }

  Settings settings() {
    Settings settings = Settings.DEFAULTS;
    for (Map.Entry<Tunable<?>, String> entry : tuned.entrySet()) {
      settings = settings.with(entry.getKey(), entry.getValue());
    }
    return settings;
  }

  /** For each overruled decision, whether its plan is to be taken. */
  Map<Integer, Boolean> outcomes() {
    Map<Integer, Boolean> outcomes = new HashMap<>();
    forced.forEach((number, outcome) -> outcomes.put(number, outcome == Outcome.TAKE));
    return outcomes;
  }

  /** The numbers of the decisions that the user overruled. */
  Set<Integer> forcedNumbers() {
    return forced.keySet();
  }
}
