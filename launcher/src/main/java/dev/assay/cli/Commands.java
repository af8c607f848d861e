package dev.assay.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The commands by name. Each is made only when asked for, because picocli's reflection is slow. */
final class Commands {
  private Commands() {}

  static Map<String, Supplier<Subcommand>> all() {
    Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
    commands.put("run", RunCommand::new);
    commands.put("opt", OptCommand::new);
    commands.put("diff", DiffCommand::new);
    commands.put("cost", CostCommand::new);
    commands.put("calibrate", CalibrateCommand::new);
    commands.put("fuzz", FuzzCommand::new);
    commands.put("reduce", ReduceCommand::new);
    commands.put("completion", CompletionCommand::new);
    return commands;
  }
}
