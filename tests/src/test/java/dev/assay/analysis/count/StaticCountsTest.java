package dev.assay.analysis.count;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.arith.WideInt;
import dev.assay.cost.CostModel;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassManager;
import dev.assay.pipeline.PassList;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Values;
import dev.assay.testing.RandomLoops;
import dev.assay.text.IrPrinter;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Predicted counts against those of the interpreter. */
class StaticCountsTest {
  /** The nests as they are written, and in the shapes that optimization gives them. */
  private static final List<String> SHAPES =
      List.of("verify", "sroa", "sroa,loop-rotate", "sroa,instsimplify,loop-rotate,licm,indvars");

  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void countsOfAffineNestsAreExact(@ForAll long seed) {
    compare(RandomLoops.affine(seed), seed, true);
  }

  @Property(tries = 40, seed = "2", shrinking = ShrinkingMode.OFF)
  void countsThatClaimToBeExactAre(@ForAll long seed) {
    compare(RandomLoops.wild(seed), seed, false);
  }

  @Test
  void triangularNestsGetAFormula() {
    Function function =
        IrReader.read(
                "triangle",
                """
                define void @f(i32 %n) {
                entry:
                  %any = icmp sgt i32 %n, 0
                  br i1 %any, label %row, label %exit
                row:
                  %i = phi i32 [ 0, %entry ], [ %i.next, %next ]
                  br label %cell
                cell:
                  %j = phi i32 [ 0, %row ], [ %j.next, %cell ]
                  %j.next = add nsw i32 %j, 1
                  %more = icmp slt i32 %j, %i
                  br i1 %more, label %cell, label %next
                next:
                  %i.next = add nsw i32 %i, 1
                  %again = icmp slt i32 %i.next, %n
                  br i1 %again, label %row, label %exit
                exit:
                  ret void
                }
                """)
            .function("f");
    StaticCounts counts = StaticCounts.of(function);
    BasicBlock cell = function.block("cell");

    assertThat(counts.isExact(cell)).isTrue();
    // Far more iterations than could be visited one by one.
    assertThat(counts.evaluate(List.of(WideInt.of(32, 10_000_000))).count(cell))
        .isEqualTo(50_000_005_000_000.0);
  }

  @Test
  void aCountThatWrapsUnderAGuessedGuardIsNotBelieved() {
    Function function =
        IrReader.read(
                "guarded",
                """
                define void @f(ptr %p) {
                entry:
                  br label %row
                row:
                  %i = phi i64 [ 0, %entry ], [ %i.next, %next ]
                  %enough = load volatile i1, ptr %p
                  %limit = add i64 %i, -4
                  br i1 %enough, label %cell, label %next
                cell:
                  %j = phi i64 [ 0, %row ], [ %j.next, %cell ]
                  %j.next = add i64 %j, 1
                  %more = icmp ne i64 %j, %limit
                  br i1 %more, label %cell, label %next
                next:
                  %i.next = add i64 %i, 1
                  %again = load volatile i1, ptr %p
                  br i1 %again, label %row, label %exit
                exit:
                  ret void
                }
                """)
            .function("f");

    assertThat(StaticCounts.of(function).evaluate(List.of()).count(function.block("cell")))
        .isLessThan(1000);
  }

  private static void compare(String text, long seed, boolean mustBeExact) {
    Random random = new Random(seed);
    IrModule module = IrReader.read("nest", text);
    new PassManager(
            PassList.parse(SHAPES.get(random.nextInt(SHAPES.size()))),
            new PassConfiguration(CostModel.of(module)),
            List.of())
        .run(module);
    Function function = module.function("f");
    StaticCounts counts = StaticCounts.of(function);
    for (int run = 0; run < 3; run++) {
      List<WideInt> arguments =
          List.of(WideInt.of(32, random.nextInt(12) - 3), WideInt.of(32, random.nextInt(12) - 3));
      ExecutionOptions options =
          ExecutionOptions.DEFAULT
              .withCounting(true)
              .withCompile(false)
              .withLimits(Limits.DEFAULT.withFuel(mustBeExact ? Limits.UNLIMITED : 20_000));
      try (Executor executor = new Executor(module, options)) {
        boolean returns =
            executor.call(function, arguments.stream().map(Values::of).toArray())
                instanceof Outcome.Returned;
        assertThat(returns || !mustBeExact).isTrue();
        Prediction prediction = counts.evaluate(arguments);
        for (BasicBlock block : function.blocks()) {
          Supplier<String> context =
              () -> block + " with " + arguments + " in\n" + IrPrinter.print(function) + counts;
          assertThat(prediction.isExact(block) || !mustBeExact).as(context).isTrue();
          if (returns && prediction.isExact(block)) {
            assertThat(prediction.count(block))
                .as(context)
                .isEqualTo((double) executor.profile().count(block));
          }
        }
      }
    }
  }
}
