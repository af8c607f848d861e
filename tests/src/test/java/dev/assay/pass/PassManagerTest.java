package dev.assay.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.cost.CostModel;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pipeline.PassList;
import dev.assay.pipeline.Passes;
import dev.assay.testing.Project;
import dev.assay.text.IrPrinter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PassManagerTest {
  private static final String TEXT =
      """
      define i32 @f(i32 %a) {
        %same = add i32 %a, 0
        %twice = add i32 %same, %same
        ret i32 %twice
      }
      """;

  private record Planted(String name, Consumer<Function> edit) implements Pass {
    @Override
    public void run(Function function, PassContext context) {
      edit.accept(function);
    }
  }

  private static final Pass THROWS =
      new Planted(
          "throws",
          function -> {
            function.entry().terminator().erase();
            throw new IllegalStateException("planted");
          });
  private static final Pass BREAKS =
      new Planted(
          "breaks", function -> function.entry().first().setOperand(0, function.entry().first()));

  private final IrModule module = IrReader.read("m.ll", TEXT);

  static Stream<List<PassObserver>> withAndWithoutObserver() {
    return Stream.of(List.of(), List.of(new PassObserver() {}));
  }

  @ParameterizedTest
  @MethodSource("withAndWithoutObserver")
  void aCrashNamesPassAndFunctionAndLeavesTheStateBeforeIt(List<PassObserver> observers) {
    assertThatThrownBy(
            () ->
                run(List.of(Passes.named("instsimplify"), THROWS, Passes.named("dce")), observers))
        .hasMessage("pass 'throws' crashed in @f: java.lang.IllegalStateException: planted")
        .isInstanceOfSatisfying(
            PassFailure.class, failure -> assertThat(failure.replay()).containsExactly(THROWS));
    assertThat(IrPrinter.print(module)).contains("%twice = add i32 %a, %a", "ret i32 %twice");
  }

  @ParameterizedTest
  @MethodSource("withAndWithoutObserver")
  void invalidIrIsBlamedOnThePassThatMadeIt(List<PassObserver> observers) {
    assertThatThrownBy(() -> run(List.of(BREAKS, Passes.named("dce")), observers))
        .hasMessageStartingWith("pass 'breaks' left invalid IR in @f");
  }

  @Test
  void aRefusedChangeIsUndoneWithTheTableThatItAdded() {
    Path file = Project.resource("passes/simplifycfg/switch-to-lookup.ll");
    IrModule switches = IrReader.read(file);
    PassObserver refuses =
        new PassObserver() {
          @Override
          public boolean accepts(Change change) {
            return false;
          }
        };
    var manager =
        new PassManager(
            PassList.parse("simplifycfg"),
            new PassConfiguration(CostModel.of(switches)),
            List.of(refuses));
    manager.run(switches);
    assertThat(manager.decisions()).anyMatch(RecordedDecision::applied);
    assertThat(IrPrinter.print(switches)).isEqualTo(IrPrinter.print(IrReader.read(file)));
  }

  @Test
  void withoutACostModelNothingThatNeedsAPriceHappens() {
    IrModule diamond = IrReader.read(Project.resource("passes/simplifycfg/speculate-diamond.ll"));
    new PassManager(PassList.parse("simplifycfg"), new PassConfiguration(null), List.of())
        .run(diamond);
    assertThat(IrPrinter.print(diamond)).doesNotContain("select");
  }

  private void run(List<Pass> passes, List<PassObserver> observers) {
    new PassManager(passes, new PassConfiguration(null), observers).run(module);
  }
}
