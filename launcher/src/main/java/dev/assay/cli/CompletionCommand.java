package dev.assay.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** {@code assay completion}. */
@Command(
    description = "Print a script that completes commands and options in bash and zsh.",
    footer = "  source <(assay completion)")
final class CompletionCommand extends Subcommand {
  @Override
  public Integer call() {
    CommandLine assay =
        new CommandLine(CommandSpec.create().name("assay").mixinStandardHelpOptions(true));
    Commands.all().forEach((name, command) -> assay.addSubcommand(name, command.get()));
    out().print(AutoComplete.bash("assay", assay));
    return ExitStatus.OK;
  }
}
