package dev.assay.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.arith.IntOp;
import dev.assay.cost.CostModel;
import dev.assay.ir.Builder;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassContext;
import dev.assay.pass.PassManager;
import dev.assay.text.IrPrinter;
import dev.assay.validate.opt.ValidatingObserver;
import dev.assay.validate.opt.ValidationSummary;
import dev.assay.validate.run.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deliberately broken passes, each of which must be caught and undone. */
class ValidatingObserverTest {
  private final List<Counterexample> found = new ArrayList<>();

  private record Edit(String name, Consumer<Function> body) implements Pass {
    @Override
    public void run(Function function, PassContext context) {
      if (function.name().equals("f")) {
        body.accept(function);
      }
    }
  }

  private static Instruction named(Function function, String name) {
    return (Instruction) Objects.requireNonNull(function.value(name));
  }

  private ValidationSummary run(IrModule module, boolean keepsUnchecked, Pass... passes) {
    CostModel model = CostModel.of(module);
    ValidatingObserver observer =
        new ValidatingObserver(
            new ValidatingObserver.Setup(
                ValidationOptions.DEFAULT, keepsUnchecked, List.of(), model),
            (_, counterexample) -> {
              assertThat(counterexample.reproducer()).startsWith("; RUN: assay run");
              found.add(counterexample);
            });
    new PassManager(List.of(passes), new PassConfiguration(model), List.of(observer)).run(module);
    return observer.summary();
  }

  private void assertUndone(String text, Difference.Kind kind, Consumer<Function> edit) {
    IrModule module = IrReader.read("test", text);
    String before = IrPrinter.print(module);
    assertThat(run(module, false, new Edit("broken", edit)).undone()).isEqualTo(1);
    assertThat(found).singleElement().extracting(Counterexample::kind).isEqualTo(kind);
    assertThat(IrPrinter.print(module)).isEqualTo(before);
  }

  @Test
  void undoesAStaleNsw() {
    assertUndone(
"""
define i32 @f(i32 %a, i32 %b) {
  %n = sub i32 0, %b
  %r = add nsw i32 %a, %n
  ret i32 %r
}\
""",
        Difference.Kind.POISON,
        function -> {
          Instruction sum = named(function, "r");
          sum.replaceAndErase(
              Builder.before(sum)
                  .binary(IntOp.SUB, function.argument(0), function.argument(1), sum.flags()));
        });
  }

  @Test
  void undoesASpeculatedDivision() {
    assertUndone(
        """
        define i32 @f(i32 noundef %a, i32 noundef %b) {
          %zero = icmp eq i32 %b, 0
          br i1 %zero, label %none, label %divide
        divide:
          %q = udiv i32 %a, %b
          ret i32 %q
        none:
          ret i32 0
        }\
        """,
        Difference.Kind.UNDEFINED_BEHAVIOUR,
        function -> named(function, "q").insertBefore(function.entry().terminator()));
  }

  @Test
  void undoesADroppedStore() {
    assertUndone(
        "define void @f(ptr %p) {\n store i32 7, ptr %p\n ret void\n}",
        Difference.Kind.MEMORY, function -> function.entry().first().erase());
  }

  @Test
  void findsWithACallFromMainWhatNoGeneratedInputWould() {
    assertUndone(
        """
        define i1 @f(ptr %p) {
          %q = load ptr, ptr %p
          %x = load i64, ptr %q
          %square = mul i64 %x, %x
          %hash = xor i64 %square, %x
          %hit = icmp eq i64 %hash, 15241578627787948
          ret i1 %hit
        }
        define i32 @main() {
          %value = alloca i64
          %link = alloca ptr
          store i64 123456789, ptr %value
          store ptr %value, ptr %link
          %hit = call i1 @f(ptr %link)
          ret i32 0
        }\
        """
            .replace("15241578627787948", String.valueOf((123456789L * 123456789L) ^ 123456789L)),
        Difference.Kind.VALUE,
        function -> named(function, "hit").replaceAndErase(Constants.FALSE));
    assertThat(found.getFirst().input().isCaptured()).isTrue();
  }

  @Test
  void keepsTheRightChangesAroundAWrongOne() {
    IrModule module =
        IrReader.read(
            "test",
"""
define i32 @f(i32 %a) {
  %x = mul i32 %a, %a
  %y = mul i32 %a, 3
  %r = add i32 %a, 1
  ret i32 %r
}\
""");
    ValidationSummary summary =
        run(
            module,
            false,
            new Edit("first", function -> named(function, "x").erase()),
            new Edit("broken", function -> named(function, "r").setOperand(1, Constants.i32(2))),
            new Edit("last", function -> named(function, "y").erase()));
    assertThat(List.of(summary.validated(), summary.undone())).containsExactly(2, 1);
    assertThat(summary.coverage()).isEqualTo(1);
    assertThat(summary.executedRatio()).isLessThan(1).isEqualTo(summary.predictedRatio());
    assertThat(IrPrinter.print(module)).contains("add i32 %a, 1").doesNotContain("mul");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsAChangeThatNoRunCouldCheckOnlyIfAsked(boolean asked) {
    IrModule module =
        IrReader.read(
            "test",
"""
define void @f(i32 %a) {
  %x = mul i32 %a, %a
  unreachable
}\
""");
    ValidationSummary summary =
        run(module, asked, new Edit("tidy", function -> named(function, "x").erase()));
    assertThat(summary.validated()).isZero();
    assertThat(summary.unchecked())
        .singleElement()
        .extracting(ValidationSummary.Unchecked::reason)
        .asString()
        .contains("undefined on every input");
    assertThat(IrPrinter.print(module).contains("mul")).isEqualTo(!asked);
  }
}
