package dev.assay.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.FaultReport;
import dev.assay.exec.Outcome;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.runtime.Fault;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each misuse of a library is reported for what it is, and its near miss runs clean. */
class MisuseTest {
  private static final Pattern CASE =
      Pattern.compile("// ([a-z-]+): (.*)\nvoid (\\w+)\\(int over\\)");

  @TestFactory
  List<DynamicTest> c(@TempDir Path directory) throws IOException {
    return cases("misuse.c", directory);
  }

  @TestFactory
  List<DynamicTest> cxx(@TempDir Path directory) throws IOException {
    return cases("misuse.cpp", directory);
  }

  private static List<DynamicTest> cases(String name, Path directory) throws IOException {
    Path source = Project.resource("misuse/" + name);
    IrModule module = IrReader.read(Tools.emitIr(source, "-O0 -fno-builtin", directory));
    List<MatchResult> cases = CASE.matcher(Files.readString(source)).results().toList();
    assertThat(cases).isNotEmpty();
    return cases.stream()
        .map(
            each ->
                DynamicTest.dynamicTest(
                    each.group(3),
                    () -> {
                      assertThat(describe(run(module, each.group(3), 0))).isEqualTo("returned");
                      assertThat(describe(run(module, each.group(3), 1)))
                          .contains("undefined behaviour (" + each.group(1) + ")", each.group(2));
                    }))
        .toList();
  }

  private static Outcome run(IrModule module, String function, long over) {
    try (Executor executor =
        new Executor(module, ExecutionOptions.DEFAULT.withCompile(false).withHost(Host.silent()))) {
      return executor.call(Objects.requireNonNull(module.function(function)), over);
    }
  }

  private static String describe(Outcome outcome) {
    return outcome instanceof Outcome.Faulted(Fault fault)
        ? FaultReport.of(fault)
        : outcome instanceof Outcome.Returned ? "returned" : outcome.toString();
  }
}
