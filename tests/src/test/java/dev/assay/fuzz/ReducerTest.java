package dev.assay.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.fuzz.reduce.Reducer;
import dev.assay.fuzz.trial.Examiner;
import dev.assay.fuzz.trial.Finding;
import dev.assay.fuzz.trial.Optimizer;
import dev.assay.fuzz.trial.Patience;
import dev.assay.fuzz.trial.Tally;
import dev.assay.fuzz.trial.Trial;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.testing.Project;
import dev.assay.text.IrPrinter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reduces modules that use the odd corners of the language, which the generator does not. */
class ReducerTest {
  /** Crashes on any module whose text holds a word. */
  private record Allergic(String word) implements Reacting {
    @Override
    public Output run(IrModule module) {
      return IrPrinter.print(module).contains(word)
          ? new Failed(Finding.Kind.CRASH, word, List.of(), null)
          : new Done(module, Map.of());
    }
  }

  /**
   * Hangs on a {@code cmpxchg}.
   *
   * @param slowOn what outlasts {@link Patience#SHORT} too
   * @param waits gets the patience of each run that did not end
   */
  private record Hanging(String slowOn, Patience patience, List<Patience> waits)
      implements Reacting {
    @Override
    public Output run(IrModule module) {
      String text = IrPrinter.print(module);
      if (text.contains("cmpxchg") || (patience == Patience.SHORT && text.contains(slowOn))) {
        waits.add(patience);
        return new Failed(Finding.Kind.HANG, "", List.of(), null);
      }
      return new Done(module, Map.of());
    }

    @Override
    public Optimizer with(Patience other) {
      return new Hanging(slowOn, other, waits);
    }
  }

  /** An optimizer that is nothing but its answer to a module. */
  private interface Reacting extends Optimizer {
    @Override
    default boolean isInterprocedural() {
      return true;
    }

    @Override
    default List<String> passNames() {
      return List.of();
    }

    @Override
    default List<String> options() {
      return List.of();
    }

    @Override
    default List<Trial> withFewerPasses(IrModule module) {
      return List.of();
    }

    @Override
    default boolean isStoppable() {
      return true;
    }
  }

  @ParameterizedTest
  @CsvSource({"nothing at all, 2", "define, 4"})
  void aHangIsSeldomWaitedOutAndNeverMistakenForASlowRun(String slowOn, int fullWaits) {
    List<Patience> waits = new ArrayList<>();
    Trial trial =
        new Trial(
            IrReader.read(Project.resource("text/valid/instructions.ll")),
            new Hanging(slowOn, Patience.FULL, waits));
    Finding finding = Examiner.thorough(0).examineBatch(trial, new Tally(), _ -> {}).getLast();
    Trial reduced = Reducer.reduce(finding, 0, () -> true, _ -> {}).trial();
    assertThat(IrPrinter.print(reduced.module())).contains("cmpxchg");
    assertThat(reduced.instructionCount()).isEqualTo(2);
    assertThat(Collections.frequency(waits, Patience.FULL)).isBetween(2, fullWaits);
  }

  @ParameterizedTest
  @CsvSource({
    "instructions, switch, 3", "instructions, cmpxchg, 2", "instructions, musttail, 5",
        "instructions, indirectbr, 2", "instructions, phi, 4",
    "exceptions, landingpad, 4", "exceptions, catchret, 7", "debug, dbg_value, 1",
        "globals, blockaddress, 2", "old, masked.load, 2"
  })
  void leavesValidIrWithLittleButTheCause(String file, String word, int most) {
    Trial trial =
        new Trial(
            IrReader.read(Project.resource("text/valid/" + file + ".ll")), new Allergic(word));
    Finding finding =
        Objects.requireNonNull(Examiner.thorough(0).examine(trial, null, new Tally()));
    Trial reduced = Reducer.reduce(finding, 0, () -> true, _ -> {}).trial();
    assertThat(IrPrinter.print(IrReader.read("reduced.ll", IrPrinter.print(reduced.module()))))
        .contains(word);
    assertThat(reduced.instructionCount()).isLessThanOrEqualTo(most);
  }
}
