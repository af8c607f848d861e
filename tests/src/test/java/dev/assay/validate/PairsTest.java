package dev.assay.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The model-labelled pairs under {@code pairs}, each of which says in its name whether it is wrong,
 * right, or open to a rule that is not followed.
 */
class PairsTest {
  /**
   * What no program can show: an event that only a device sees, a choice of undef, a value that IR
   * cannot spell, or what only other code would rely on.
   */
  private static final List<String> NOT_REPLAYABLE =
      List.of(
          "volatile",
          "assembly",
          "free",
          "local_escapes_through_memory",
          "tail_with_local",
          "undef_becomes_poison",
          "undef_in_swapped_lanes",
          "scalable_lane",
          "stale_type",
          "stale_captures",
          "scope_invented",
          "invariant_load_invented",
          "stale_memory_of_caller",
          "readonly_invented",
          "ordering",
          "promise_",
          "abi_",
          "place_",
          "nnan_on_an_unknown_call",
          "lent_with_other_bytes",
          "valid_null",
          "rounding");

  static Stream<Path> files() {
    return Project.files(Project.resource("pairs"), ".ll").stream();
  }

  private static Verdict expectedOf(String name) {
    return name.contains(".wrong.")
        ? Verdict.DIFFER
        : name.contains(".open.") ? Verdict.INCONCLUSIVE : Verdict.AGREE;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 3, 4})
  void aNarrowedCounterIsFoundWhateverTheShortRunsRead(long seed) {
    IrModule module = IrReader.read(Project.resource("pairs/integers.ll"));
    try (Validator validator =
        new Validator(module, module, ValidationOptions.DEFAULT.withSeed(seed))) {
      Judgement judgement =
          validator.compare(
              module.function("src.wrong.counter_narrowed"),
              module.function("tgt.wrong.counter_narrowed"));
      assertThat(judgement.verdict()).isEqualTo(Verdict.DIFFER);
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void wrongPairsDifferAndReplayAndRightOnesAgree(Path file) {
    Expectations.judge(List.of(file), ValidationOptions.DEFAULT)
        .forEach(
            (name, judgement) -> {
              assertThat(judgement.verdict()).as(name).isEqualTo(expectedOf(name));
              Counterexample counterexample = judgement.counterexample();
              if (counterexample != null) {
                String reproducer = counterexample.reproducer();
                assertThat(reproducer.lines().findFirst().orElseThrow())
                    .as(name)
                    .startsWith(
                        NOT_REPLAYABLE.stream().anyMatch(name::contains)
                            ? "; RUN: assay "
                            : "; RUN: assay run");
                assertThat(IrReader.read(name, reproducer).function("main")).isNotNull();
              }
            });
  }
}
