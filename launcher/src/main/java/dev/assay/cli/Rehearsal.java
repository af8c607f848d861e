package dev.assay.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Runs typical commands while the JVM records what they load, for its start-up cache. */
public final class Rehearsal {
  private Rehearsal() {}

  /** The arguments are the directory that Assay is installed in, and the launcher's mode. */
  public static void main(String[] arguments) throws IOException {
    Path home = Path.of(arguments[0]);
    for (String line : Files.readAllLines(home.resolve("conf/" + arguments[1] + ".rehearsal"))) {
      if (!line.startsWith("#")) {
        List<String> words =
            Pattern.compile(" ")
                .splitAsStream(line)
                .map(
                    word ->
                        word.endsWith(".ll")
                            ? home.resolve("examples").resolve(word).toString()
                            : word)
                .toList();
        var _ = Main.execute(words, Streams.ofProcess());
      }
    }
    System.exit(0);
  }
}
