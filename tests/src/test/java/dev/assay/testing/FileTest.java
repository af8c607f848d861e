package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.source.OutputFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An IR file that carries its own commands and expectations.
 *
 * <pre>
 * ; RUN: assay opt %s --passes=simplifycfg --remarks
 * ; RUN: assay opt %s --passes=simplifycfg --target=thumbv8m
 * ; CHECK: br i1 %c
 * ; CHECK-NOT: select
 * </pre>
 *
 * <p>A run's transcript is its standard error, its standard output, and its status unless that is
 * 0. If {@code CHECK} lines follow a run line, its transcript must hold their texts in order, and
 * must not hold that of a {@code CHECK-NOT} between its neighbours. The transcripts of the other
 * runs must equal the file's {@code .out} sibling, which {@link #main} writes.
 */
public record FileTest(Path file, List<Run> runs) {
  private static final Pattern DIRECTIVE =
      Pattern.compile(";\\s*(RUN|CHECK(?:-[A-Z]+)?):\\s*(.*?)\\s*");

  /** One command, without the leading {@code assay}. */
  public record Run(String line, List<String> words, List<Check> checks) {
    public boolean optimizes() {
      return words.getFirst().equals("opt");
    }
  }

  public record Check(String text, boolean present) {}

  /** Writes the expectations of the given files and directories, or of all file tests, again. */
  public static void main(String[] arguments) throws IOException {
    for (String argument :
        arguments.length == 0 ? new String[] {Project.resource("passes").toString()} : arguments) {
      for (Path file : Project.files(Path.of(argument).toAbsolutePath(), ".ll")) {
        FileTest test = read(file);
        String snapshot = test.snapshot();
        if (snapshot.equals(test.expectation())) {
          continue;
        }
        System.out.println("updated " + test.expectationFile());
        if (snapshot.isEmpty()) {
          Files.delete(test.expectationFile());
        } else {
          OutputFile.replace(test.expectationFile(), snapshot);
        }
      }
    }
  }

  public static FileTest read(Path file) throws IOException {
    List<Run> runs = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      Matcher directive = DIRECTIVE.matcher(line.strip());
      if (!directive.matches()) {
        continue;
      }
      String text = directive.group(2);
      if (directive.group(1).equals("RUN")) {
        assertThat(text).as("run line of %s", file).startsWith("assay ");
        List<String> words =
            Pattern.compile("\\s+")
                .splitAsStream(text)
                .skip(1)
                .map(
                    word ->
                        word.replace("'", "")
                            .replace("%s", file.toString())
                            .replace("%S", file.getParent().toString()))
                .toList();
        runs.add(new Run(text, words, new ArrayList<>()));
      } else {
        assertThat(directive.group(1)).as("directive in %s", file).isIn("CHECK", "CHECK-NOT");
        runs.getLast().checks().add(new Check(text, directive.group(1).equals("CHECK")));
      }
    }
    assertThat(runs).as("run lines of %s", file).isNotEmpty();
    return new FileTest(file, runs);
  }

  /** Fails unless every run meets its expectation. */
  public void verify() throws IOException {
    runs.stream().filter(run -> !run.checks().isEmpty()).forEach(this::verifyChecks);
    assertThat(snapshot())
        .as("%s; 'tests/bench FileTest' writes it again", expectationFile())
        .isEqualTo(expectation());
  }

  private void verifyChecks(Run run) {
    String transcript = transcript(run);
    int from = 0;
    List<String> forbidden = new ArrayList<>();
    for (Check check : run.checks()) {
      if (check.present()) {
        int found = transcript.indexOf(check.text(), from);
        assertThat(found)
            .as("%s: CHECK: %s, in%n%s", run.line(), check.text(), transcript.substring(from))
            .isNotNegative();
        verifyAbsent(run, transcript.substring(from, found), forbidden);
        from = found + check.text().length();
        forbidden.clear();
      } else {
        forbidden.add(check.text());
      }
    }
    verifyAbsent(run, transcript.substring(from), forbidden);
    assertThat(transcript.substring(from)).as(run.line()).doesNotContain("\nexit status");
  }

  private static void verifyAbsent(Run run, String text, List<String> forbidden) {
    forbidden.forEach(word -> assertThat(text).as(run.line()).doesNotContain(word));
  }

  private String snapshot() {
    return runs.stream()
        .filter(run -> run.checks().isEmpty())
        .map(run -> "; " + run.line() + "\n" + transcript(run))
        .collect(Collectors.joining("\n"));
  }

  /**
   * Validation is left out, so that the transcript shows what the passes did. It has a test of its
   * own.
   */
  private String transcript(Run run) {
    List<String> words = new ArrayList<>(run.words());
    if (run.optimizes()) {
      words.addAll(
          1,
          List.of(
              "--no-validate",
              "--verify-each",
              "--quiet",
              "--reproducers=" + System.getProperty("java.io.tmpdir")));
    }
    Cli.Result result = Cli.assay(words.toArray());
    return (result.err()
            + result.out()
            + (result.status() == 0 ? "" : "\nexit status " + result.status() + "\n"))
        .replace(file.getParent() + File.separator, "")
        .replaceAll("(?m)^(; ModuleID|source_filename) = .*\n+", "");
  }

  private Path expectationFile() {
    return file.resolveSibling(file.getFileName().toString().replaceFirst("\\.ll$", ".out"));
  }

  private String expectation() throws IOException {
    return Files.exists(expectationFile()) ? Files.readString(expectationFile()) : "";
  }
}
