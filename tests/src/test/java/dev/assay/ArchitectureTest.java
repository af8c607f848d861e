package dev.assay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.assay.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package may use itself and those of earlier rows. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("source", "arith", "tool", "specialize"),
          List.of("ir"),
          List.of("text", "verify"),
          List.of("link"),
          List.of("runtime"),
          List.of("semantics"),
          List.of("builtins"),
          List.of("nodes"),
          List.of("exec"),
          List.of("analysis", "target"),
          List.of("cost"),
          List.of("pass"),
          List.of("transform"),
          List.of("validate"),
          List.of("audit"),
          List.of("pipeline"),
          List.of("fuzz"),
          List.of("report"),
          List.of("cli"));

  private static final List<Path> SOURCES =
      Stream.of("language", "optimizer", "launcher")
          .flatMap(
              module ->
                  Project.files(Project.root().resolve(module + "/src/main/java"), ".java")
                      .stream())
          .toList();

  private static final JavaClasses CLASSES = importProduct();

  private static JavaClasses importProduct() {
    Set<String> names =
        SOURCES.stream()
            .map(file -> file.toString().replaceFirst(".*/src/main/java/(.*)\\.java", "$1"))
            .collect(Collectors.toSet());
    return new ClassFileImporter()
        .withImportOption(
            location ->
                names.contains(
                    location.asURI().toString().replaceFirst(".*/(dev/assay/[\\w/-]+).*", "$1")))
        .importPackages("dev.assay");
  }

  private static String[] packages(Stream<String> names) {
    return names.map(name -> "dev.assay." + name + "..").toArray(String[]::new);
  }

  @Test
  void packagesUseOnlyEarlierLayers() {
    for (int row = 0; row < LAYERS.size() - 1; row++) {
      for (String name : LAYERS.get(row)) {
        Stream<String> later =
            LAYERS.subList(row, LAYERS.size()).stream()
                .flatMap(List::stream)
                .filter(other -> !other.equals(name));
        noClasses()
            .that()
            .resideInAnyPackage(packages(Stream.of(name)))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(packages(later))
            .check(CLASSES);
      }
    }
  }

  @Test
  void everyPackageHasALayer() {
    noClasses()
        .should()
        .resideOutsideOfPackages(packages(LAYERS.stream().flatMap(List::stream)))
        .check(CLASSES);
  }

  @Test
  void passesKnowNothingOfExecution() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(Stream.of("analysis", "cost", "pass", "transform")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            packages(Stream.of("runtime", "semantics", "builtins", "nodes", "exec")))
        .check(CLASSES);
  }

  @Test
  void theIrKnowsNothingOfTruffle() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(Stream.of("source", "ir", "text", "verify", "link", "analysis", "transform")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.oracle.truffle..", "org.graalvm..")
        .check(CLASSES);
  }

  @Test
  void noStaticFieldIsMutable() {
    fields().that().areStatic().should().beFinal().check(CLASSES);
  }

  @Test
  void everyPackageSaysWhatItIsFor() {
    assertThat(SOURCES)
        .allSatisfy(
            file ->
                assertThat(file.resolveSibling("package-info.java"))
                    .content()
                    .contains("/**", "@NullMarked"));
  }
}
