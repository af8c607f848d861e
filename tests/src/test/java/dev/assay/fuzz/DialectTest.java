package dev.assay.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.fuzz.reduce.Reducer;
import dev.assay.fuzz.trial.Dialect;
import dev.assay.fuzz.trial.Examiner;
import dev.assay.fuzz.trial.Finding;
import dev.assay.fuzz.trial.OutsideTool;
import dev.assay.fuzz.trial.Patience;
import dev.assay.fuzz.trial.Tally;
import dev.assay.fuzz.trial.Trial;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.text.IrPrinter;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An older release is held to what its own IR means. */
class DialectTest {
  /** How a tool that swaps minimum and maximum fails on one call. */
  private static Finding swapped(Dialect dialect, String call) {
    IrModule module =
        IrReader.read(
            "m.ll",
            """
            define float @f(float noundef %%x, float noundef %%y) {
              %%r = call float %s
              ret float %%r
            }
            """
                .formatted(call));
    dialect.restrict(module);
    OutsideTool tool =
        new OutsideTool(
            "sed -e s/min/max/ -e t -e s/max/min/", dialect, Duration.ofMinutes(1), Patience.FULL);
    return Examiner.thorough(0).examine(new Trial(module, tool), null, new Tally());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@llvm.minnum.f32(float 0.0, float -0.0)",
        "@llvm.maxnum.f32(float 0.0, float -0.0)",
        "@llvm.vector.reduce.fmin.v2f32(<2 x float> <float 0.0, float -0.0>)",
        "@llvm.vector.reduce.fmax.v2f32(<2 x float> <float 0.0, float -0.0>)"
      })
  void onlyTheCurrentReleaseMustOrderZeros(String call) {
    assertThat(swapped(Dialect.CURRENT, call).kind()).isEqualTo(Finding.Kind.MISCOMPILATION);
    assertThat(swapped(Dialect.OPAQUE_POINTERS, call)).isNull();
    assertThat(swapped(Dialect.TYPED_POINTERS, call)).isNull();
  }

  @Test
  void minimumOrdersZerosInEveryRelease() {
    Finding finding = swapped(Dialect.TYPED_POINTERS, "@llvm.minimum.f32(float 0.0, float -0.0)");
    assertThat(finding.kind()).isEqualTo(Finding.Kind.MISCOMPILATION);
  }

  @Test
  void aReductionKeepsTheFreedomThatTheDialectImplies() {
    Finding finding = swapped(Dialect.TYPED_POINTERS, "@llvm.minnum.f32(float %x, float %y)");
    Trial reduced = Reducer.reduce(finding, 0, () -> true, _ -> {}).trial();
    assertThat(IrPrinter.print(reduced.module())).contains("call nsz float @llvm.minnum");
  }
}
