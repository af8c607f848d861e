package dev.assay.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.tool.ExternalTool;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs what the manual tells its readers to run. */
class ManualTest {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^(?:\\$ )?(?:\\./)?assay ([^|<>#\\n]*examples/[^|<>#\\n]*?) *(?:#.*)?$");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|[^\\s'])+");
  private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]+)(?:#[\\w-]+)?\\)");

  private static Stream<Path> pages() {
    return Stream.concat(
        Stream.of(Project.root().resolve("README.md")),
        Project.files(Project.root().resolve("docs"), ".md").stream());
  }

  static Stream<String> commands() throws IOException {
    Set<String> commands = new LinkedHashSet<>();
    for (Path page : pages().toList()) {
      COMMAND
          .matcher(Files.readString(page))
          .results()
          .forEach(match -> commands.add(match.group(1)));
    }
    return commands.stream();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void commandWorks(String command, @TempDir Path directory) {
    Project.require(!command.contains("-22") || ExternalTool.llvm("opt").isPresent(), "LLVM 22");
    List<String> words = new ArrayList<>();
    WORD.matcher(command)
        .results()
        .map(match -> match.group().replace("'", ""))
        .forEach(
            word ->
                words.add(
                    word.startsWith("examples/")
                        ? Project.root().resolve(word).toString()
                        : word.matches("[\\w-]+\\.(ll|html|xml|json|target)|findings|reproducers")
                            ? directory.resolve(word).toString()
                            : word));
    Cli.Result result = Cli.assay(words.toArray());
    int expected =
        command.contains("use-after-free")
            ? 120
            : command.startsWith("diff") && command.contains("stale-nsw") ? 1 : 0;
    assertThat(result.status()).as(result.err()).isEqualTo(expected);
  }

  @Test
  void linksLeadSomewhere() throws IOException {
    for (Path page : pages().toList()) {
      LINK.matcher(Files.readString(page))
          .results()
          .forEach(
              link ->
                  assertThat(page.resolveSibling(link.group(1)))
                      .as("linked from %s", page)
                      .exists());
    }
  }

  @Test
  void theJavaExampleCompilesAndRuns(@TempDir Path directory) throws Exception {
    String classPath =
        System.getProperty("java.class.path")
            + File.pathSeparator
            + Path.of(Context.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    classPath,
                    "-d",
                    directory.toString(),
                    Project.root().resolve("examples/Embedding.java").toString()))
        .isZero();
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    try (java.net.URLClassLoader loader =
        new java.net.URLClassLoader(
            new java.net.URL[] {directory.toUri().toURL()}, getClass().getClassLoader())) {
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      loader
          .loadClass("Embedding")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    } finally {
      System.setOut(out);
    }
    assertThat(printed.toString(StandardCharsets.UTF_8))
        .containsSubsequence(
            "sdiv i32 %x, %divisor", "agree\n", "42\n", "division by zero", "-42\n")
        .doesNotContain("%same");
  }
}
