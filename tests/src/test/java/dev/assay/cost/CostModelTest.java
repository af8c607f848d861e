package dev.assay.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.link.IrReader;
import dev.assay.target.AddressMode;
import dev.assay.target.Targets;
import dev.assay.testing.Project;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class CostModelTest {
  private static final VectorType V4I32 = new VectorType(Type.I32, 4);

  private static CostModel model(String target) {
    return CostModel.of(Targets.load(target), new IrModule("empty").layout());
  }

  private static double size(Estimate estimate) {
    return estimate.total().value();
  }

  @Test
  void costsAreSpelledWithUpToTwoDecimals() {
    assertThat(
            DoubleStream.of(0, 100, 1.5, 1.05, 0.005, 1.995, -0.004, -2.345)
                .mapToObj(Cost::of)
                .map(Cost::toString))
        .containsExactly("0", "100", "1.5", "1.05", "0.01", "2", "0", "-2.35");
  }

  @Test
  void costsSaturateAndInvalidSpreads() {
    assertThat(Cost.MAX.plus(Cost.MAX).times(1e30)).isEqualTo(Cost.MAX);
    assertThat(Cost.MAX.isLessThan(Cost.INVALID)).isTrue();
    assertThat(Cost.BASIC.minus(Cost.INVALID).times(0).isValid()).isFalse();
    assertThat(Cost.INVALID.fits(Cost.INVALID)).isFalse();
  }

  @ParameterizedTest
  @FieldSource("dev.assay.target.Targets#BUILT_IN")
  void anAddIsTheUnitAndADivideIsDearer(String target) {
    CostModel model = model(target);
    for (CostKind kind : CostKind.values()) {
      assertThat(model.arithmetic(Opcode.ADD, Type.I32, kind).total())
          .as("%s", kind)
          .isLessThanOrEqualTo(Cost.of(kind == CostKind.LATENCY ? 3 : 1))
          .isGreaterThanOrEqualTo(Cost.BASIC);
    }
    assertThat(model.arithmetic(Opcode.UDIV, Type.I32, CostKind.LATENCY).total())
        .isGreaterThan(
            model.arithmetic(Opcode.UDIV, Type.I32, Constants.i32(8), CostKind.LATENCY).total());
  }

  @Test
  void typesAreLegalized() {
    assertThat(model("x86-64-v3").legalize(new VectorType(Type.I32, 16)))
        .extracting(Legalization::action, Legalization::parts)
        .containsExactly(Legalization.Action.SPLIT, 2);
    assertThat(model("aarch64").legalize(new VectorType(Type.I32, 16)).parts()).isEqualTo(4);
    assertThat(model("aarch64").legalize(new VectorType(Type.I32, 3)).action())
        .isEqualTo(Legalization.Action.PROMOTE);
    assertThat(model("thumbv8m").legalize(Type.I64).parts()).isEqualTo(2);
    assertThat(model("riscv64").legalize(V4I32).isScalarized()).isTrue();
    assertThat(
            size(
                model("aarch64")
                    .arithmetic(Opcode.ADD, new VectorType(Type.I32, 16), CostKind.CODE_SIZE)))
        .isEqualTo(4);
    assertThat(size(model("riscv64").extractElement(V4I32, 2, CostKind.CODE_SIZE))).isZero();
  }

  @Test
  void addressesAndImmediatesFollowTheInstructionSet() {
    AddressMode full = AddressMode.indexed(4, 16);
    assertThat(model("x86-64-v3").isLegalAddress(full, Type.I32)).isTrue();
    assertThat(model("aarch64").isLegalAddress(full, Type.I32)).isFalse();
    assertThat(model("aarch64").isLegalAddress(AddressMode.indexed(4, 0), Type.I32)).isTrue();
    assertThat(model("aarch64").isLegalAddress(AddressMode.indexed(4, 0), Type.I64)).isFalse();
    assertThat(size(model("riscv64").address(full, Type.I32, CostKind.CODE_SIZE))).isEqualTo(2);
    assertThat(model("aarch64").isLegalImmediate(Opcode.AND, 0x00ff00ff00ff00ffL)).isTrue();
    assertThat(model("aarch64").isLegalImmediate(Opcode.AND, 0x1234)).isFalse();
    assertThat(model("riscv64").isLegalImmediate(Opcode.SUB, 2048)).isTrue();
    assertThat(model("riscv64").isLegalImmediate(Opcode.ADD, 2048)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "0 1 -1 3,IDENTITY",
    "0 0 0 0,BROADCAST",
    "3 2 1 0,REVERSE",
    "0 5 2 7,SELECT",
    "0 4 1 5,INTERLEAVE",
    "1 0 3 3,PERMUTE_ONE_SOURCE",
    "1 4 7 2,PERMUTE_TWO_SOURCES"
  })
  void masksHaveKinds(String mask, ShuffleKind kind) {
    assertThat(
            ShuffleKind.of(
                Pattern.compile(" ").splitAsStream(mask).mapToInt(Integer::parseInt).toArray(), 4))
        .isEqualTo(kind);
  }

  @Test
  void lanesDiffer() {
    CostModel x86 = model("x86-64-v3");
    VectorType floats = new VectorType(Type.FLOAT, 8);
    assertThat(
            IntStream.of(0, 1, 7)
                .mapToDouble(lane -> size(x86.extractElement(floats, lane, CostKind.CODE_SIZE)))
                .toArray())
        .containsExactly(0, 1, 2);
    assertThat(size(x86.extractSubvector(floats, 0, 4, CostKind.CODE_SIZE))).isZero();
    assertThat(size(x86.extractSubvector(floats, 4, 4, CostKind.CODE_SIZE))).isEqualTo(1);
    assertThat(size(model("aarch64").extractSubvector(floats, 4, 4, CostKind.CODE_SIZE)))
        .as("a register of its own")
        .isZero();
  }

  @Test
  void anExtensionFusesWithItsExtractWhereTheTargetHasSuchAnInstruction() {
    VectorType shorts = new VectorType(Type.I16, 8);
    assertThat(
            size(
                model("aarch64")
                    .extractWithExtension(Opcode.SEXT, shorts, 1, Type.I64, CostKind.CODE_SIZE)))
        .isEqualTo(1);
    assertThat(
            size(
                model("x86-64-v3")
                    .extractWithExtension(Opcode.SEXT, shorts, 1, Type.I64, CostKind.CODE_SIZE)))
        .isEqualTo(2);
  }

  @Test
  void aShuffleIsPricedAsTheSimplestThatItAmountsTo() {
    CostModel model = model("x86-64-v3");
    VectorType shorts = new VectorType(Type.I16, 16);
    int[] withinHalves = IntStream.range(0, 16).map(lane -> lane ^ 1).toArray();
    int[] wholeWords = IntStream.range(0, 16).map(lane -> lane ^ 12).toArray();
    int[] neither = IntStream.range(0, 16).map(lane -> lane * 5 % 16).toArray();
    assertThat(size(model.shuffle(shorts, withinHalves, CostKind.CODE_SIZE))).isEqualTo(1);
    assertThat(size(model.shuffle(shorts, wholeWords, CostKind.CODE_SIZE))).isEqualTo(1);
    assertThat(size(model.shuffle(shorts, neither, CostKind.CODE_SIZE))).isEqualTo(3);
  }

  @Test
  void anEstimateNamesItsEntries() {
    Estimate divide = model("thumbv8m").arithmetic(Opcode.SDIV, Type.I64, CostKind.LATENCY);
    assertThat(divide.items())
        .map(item -> item.entries().getFirst().name())
        .containsExactly("price sdiv i64", "price library");
    assertThat(divide.items().stream().map(Estimate.Item::cost).reduce(Cost::plus))
        .contains(divide.total());
  }

  @Test
  void aFileDescribesAnotherProcessor() {
    CostModel dsp = model(Project.root().resolve("examples/dsp.target").toString());
    assertThat(size(dsp.arithmetic(Opcode.MUL, Type.I32, CostKind.THROUGHPUT))).isEqualTo(4);
    assertThat(dsp.hasPostIncrement(Type.I32, 4)).isTrue();
    assertThat(dsp.reassociationPays(new VectorType(Type.I32, 2))).isFalse();
    assertThat(dsp.reassociationPays(Type.I32)).isTrue();
  }

  @ParameterizedTest
  @FieldSource("dev.assay.target.Targets#BUILT_IN")
  void everyKindOfInstructionHasAPriceAndTheSharesAddUp(String target) {
    for (Function function : IrReader.read(Project.resource("cost/every-kind.ll")).definitions()) {
      for (CostKind kind : CostKind.values()) {
        FunctionCost cost = model(target).function(function, kind);
        assertThat(cost.total().isValid())
            .as("%s", function)
            .isNotEqualTo(function.name().equals("scalable"));
        if (cost.total().isValid()) {
          assertThat(
                  function.instructions().stream()
                      .mapToDouble(instruction -> cost.of(instruction).value())
                      .sum())
              .isCloseTo(cost.total().value(), org.assertj.core.data.Offset.offset(0.1))
              .isPositive();
        }
      }
    }
  }
}
