package dev.assay.cli;

import dev.assay.source.InputException;
import dev.assay.source.Suggestion;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Picks the command, and turns whatever goes wrong into a message and an exit status. */
public final class Main {
  private static final long STACK_BYTES = 512L << 20;

  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    Runnable work = () -> System.exit(execute(List.of(arguments), Streams.ofProcess()));
    Thread thread = new Thread(null, work, "assay", STACK_BYTES);
    thread.start();
    thread.join();
  }

  /** Runs one command line and returns its exit status. */
  public static int execute(List<String> arguments, Streams streams) {
    try {
      return dispatch(arguments, streams);
    } catch (InputException e) {
      streams.err().println(e.getMessage());
      return ExitStatus.BAD_INPUT;
    } catch (ParameterException e) {
      PrintWriter err = new PrintWriter(streams.err(), true, StandardCharsets.UTF_8);
      err.println("error: " + e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, err);
      err.println("See 'assay " + arguments.getFirst() + " --help'.");
      return ExitStatus.BAD_INPUT;
    } catch (IOException | UncheckedIOException e) {
      streams.err().println("error: " + e.getMessage());
      return ExitStatus.BAD_INPUT;
    } catch (OutOfMemoryError e) {
      streams.err().println("error: limit reached: out of memory; set ASSAY_JAVA_OPTS=-Xmx<size>");
      return ExitStatus.LIMIT;
    } catch (Exception | StackOverflowError | AssertionError e) {
      return streams.internalError(e.toString(), e);
    } finally {
      streams.out().flush();
      streams.err().flush();
    }
  }

  private static int dispatch(List<String> arguments, Streams streams) throws Exception {
    Map<String, Supplier<Subcommand>> commands = Commands.all();
    if (arguments.isEmpty()) {
      printOverview(commands, streams.err());
      return ExitStatus.BAD_INPUT;
    }
    String name = arguments.getFirst();
    switch (name) {
      case "--help", "-help", "-h", "help" -> {
        if (arguments.size() > 1 && commands.containsKey(arguments.get(1))) {
          return dispatch(List.of(arguments.get(1), "--help"), streams);
        }
        printOverview(commands, streams.out());
      }
      case "--version", "-version", "-V" -> printVersion(streams.out());
      default -> {
        Supplier<Subcommand> command = commands.get(name);
        if (command == null) {
          String suggestion =
              Suggestion.didYouMean(
                  name,
                  Stream.concat(commands.keySet().stream(), Stream.of("--help", "--version"))
                      .toList());
          throw new InputException(
              "unknown command '"
                  + name
                  + "'"
                  + (suggestion.isEmpty()
                      ? "; the commands are " + String.join(", ", commands.keySet())
                      : suggestion));
        }
        return run(name, command.get(), arguments.subList(1, arguments.size()), streams);
      }
    }
    return ExitStatus.OK;
  }

  private static int run(String name, Subcommand command, List<String> words, Streams streams)
      throws Exception {
    command.prepare();
    int end = command.runsMain() && words.contains("--") ? words.indexOf("--") : words.size();
    command.attach(streams, words.subList(Math.min(end + 1, words.size()), words.size()));
    CommandLine line =
        new CommandLine(command)
            .setCommandName("assay " + name)
            .setExpandAtFiles(false)
            .setPosixClusteredShortOptionsAllowed(false)
            .setOverwrittenOptionsAllowed(true);
    OptionValues.register(line);
    CommandSpec spec = line.getCommandSpec();
    line.parseArgs(
        words.subList(0, end).stream().map(word -> respelled(word, spec)).toArray(String[]::new));
    if (line.isUsageHelpRequested()) {
      line.usage(streams.out(), streams.terminal() ? Help.Ansi.ON : Help.Ansi.OFF);
      return ExitStatus.OK;
    }
    if (line.isVersionHelpRequested()) {
      printVersion(streams.out());
      return ExitStatus.OK;
    }
    return command.call();
  }

  /**
   * LLVM's tools take {@code -passes=} as well as {@code --passes=}, and build tools {@code -j4}.
   */
  private static String respelled(String word, CommandSpec spec) {
    if (word.matches("-j\\d+")) {
      return "-j=" + word.substring(2);
    }
    String name = word.contains("=") ? word.substring(0, word.indexOf('=')) : word;
    return word.startsWith("-") && spec.optionsMap().containsKey("-" + name) ? "-" + word : word;
  }

  private static void printOverview(Map<String, Supplier<Subcommand>> commands, PrintStream out) {
    out.println("Usage: assay COMMAND [OPTION...]\n");
    out.println("Runs LLVM IR with every check on, and validates optimizations by execution.\n");
    commands.forEach(
        (name, command) ->
            out.printf(
                "  %-11s %s%n",
                name, command.get().getClass().getAnnotation(Command.class).description()[0]));
    out.println("\n'assay COMMAND --help' lists a command's options, with examples.");
  }

  private static void printVersion(PrintStream out) {
    out.println(
        "assay "
            + Objects.requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(not packaged)"));
  }
}
