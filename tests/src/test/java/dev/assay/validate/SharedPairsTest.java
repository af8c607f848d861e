package dev.assay.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The shared pairs at the default effort, and Alive2's at a fifth of it. */
class SharedPairsTest {
  /** Alive2 accepts these, and the LangRef does not: see the page on validation. */
  private static final List<String> WRONG_BY_THE_LANGREF =
      List.of(
          "bugs-pr10067.",
          "bugs-pr1014.",
          "bugs-pr11390.",
          "bugs-pr23599.",
          "bugs-pr41949-2.",
          "loops-critical-edges.",
          "non-ub-exploitation-load-poison-ptr-mismatch.");

  @Test
  void everyWrongPairDiffersAndEveryRightOneAgrees() {
    Expectations.judge(Project.files(Project.shared("pairs"), ".ll"), ValidationOptions.DEFAULT)
        .forEach(
            (name, judgement) ->
                assertThat(judgement.verdict())
                    .as(name)
                    .isEqualTo(name.startsWith("ok-") ? Verdict.AGREE : Verdict.DIFFER));
  }

  @Test
  void mostOfAlive2sWrongPairsDiffer() {
    List<Path> files = Project.files(Project.shared("public/alive2/wrong"), ".ll");
    assertThat(
            Expectations.with(
                Verdict.DIFFER,
                Expectations.judge(files, ValidationOptions.DEFAULT.withEffort(0.2))))
        .hasSizeGreaterThan(files.size() * 9 / 10);
  }

  @Test
  void mostOfAlive2sRightPairsAgreeAndNoneRaisesAFalseAlarm() {
    Map<String, Judgement> judgements =
        Expectations.judge(
            Project.files(Project.shared("public/alive2/correct"), ".ll"),
            ValidationOptions.DEFAULT.withEffort(0.2));
    assertThat(Expectations.with(Verdict.AGREE, judgements))
        .hasSizeGreaterThan(judgements.size() * 85 / 100);
    assertThat(Expectations.with(Verdict.DIFFER, judgements))
        .allMatch(name -> WRONG_BY_THE_LANGREF.stream().anyMatch(name::startsWith));
  }
}
