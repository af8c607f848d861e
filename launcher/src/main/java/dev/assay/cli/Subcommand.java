package dev.assay.cli;

import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command has: its streams, {@code --help}, and the words after {@code --}. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    footerHeading = "%nExamples:%n")
abstract class Subcommand implements Callable<Integer> {
  private Streams streams = new Streams(System.in, System.out, System.err, false);
  private List<String> programArguments = List.of();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, hidden = true)
  boolean version;

  final void attach(Streams streams, List<String> programArguments) {
    this.streams = streams;
    this.programArguments = programArguments;
  }

  /** Called before the options are parsed, to start whatever is slow to start. */
  void prepare() {}

  /** Whether the words after {@code --} are for a guest's {@code main}. If not, they are files. */
  boolean runsMain() {
    return false;
  }

  final Streams streams() {
    return streams;
  }

  final PrintStream out() {
    return streams.out();
  }

  final PrintStream err() {
    return streams.err();
  }

  /** The arguments for the guest's {@code main}, without its name. */
  final List<String> programArguments() {
    return programArguments;
  }
}
