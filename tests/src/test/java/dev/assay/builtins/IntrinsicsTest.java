package dev.assay.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Violation;
import dev.assay.semantics.ValueText;
import dev.assay.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The intrinsics that {@code LlvmAgreementTest} cannot compare with LLVM, against the LangRef. */
class IntrinsicsTest {
  private static final Pattern CASE = Pattern.compile("; => (.*)\ndefine [^@]*@(\\w+)");

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    Path file = Project.resource("intrinsics/cases.ll");
    IrModule module = IrReader.read(file);
    List<MatchResult> cases = CASE.matcher(Files.readString(file)).results().toList();
    assertThat(cases).isNotEmpty();
    return cases.stream()
        .map(
            each ->
                DynamicTest.dynamicTest(
                    each.group(2),
                    () ->
                        assertThat(run(Objects.requireNonNull(module.function(each.group(2)))))
                            .isEqualTo(each.group(1))))
        .toList();
  }

  private static String run(Function function) {
    try (Executor executor =
        new Executor(
            function.module(), ExecutionOptions.DEFAULT.withCompile(false).withVscale(2))) {
      return switch (executor.call(function)) {
        case Outcome.Returned(Object value) -> ValueText.of(function.returnType(), value);
        case Outcome.Faulted(Fault fault) ->
            Optional.ofNullable(fault.violation())
                .map(Violation::label)
                .orElse(fault.kind().name().toLowerCase(Locale.ROOT));
        case Outcome other -> other.toString();
      };
    }
  }
}
