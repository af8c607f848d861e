package dev.assay.analysis.scev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ir.Function;
import dev.assay.ir.flow.LoopForest;
import dev.assay.link.IrReader;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Loops that each go on where the one before stopped. */
class LoopChainTest {
  private static final int LOOPS = 60;

  @Test
  void countsDoNotGrowWithTheChain() {
    StringBuilder text =
        new StringBuilder(
            "define i32 @f(i32 %next0, ptr %limits) {\n  br label %before0\nbefore0:\n");
    for (int i = 0; i < LOOPS; i++) {
      text.append(
          """
            %limit# = load volatile i32, ptr %limits
            br label %loop#
          loop#:
            %i# = phi i32 [ %next#, %before# ], [ %next$, %loop# ]
            %next$ = add nsw i32 %i#, 1
            %stay# = icmp slt i32 %next$, %limit#
            br i1 %stay#, label %loop#, label %before$
          before$:
          """
              .replace("#", Integer.toString(i))
              .replace("$", Integer.toString(i + 1)));
    }
    text.append("  ret i32 %next").append(LOOPS).append("\n}\n");
    Function function = IrReader.read("chain", text.toString()).function("f");
    LoopForest loops = LoopForest.of(function);
    ScalarEvolution evolution = new ScalarEvolution(function, loops);

    List<Scev> counts =
        loops.roots().stream()
            .map(loop -> evolution.tripCount(loop).backedges())
            .filter(Objects::nonNull)
            .toList();

    assertThat(counts).hasSizeGreaterThan(LOOPS * 4 / 5);
    assertThat(counts).allSatisfy(count -> assertThat(count.nesting).isLessThan(LOOPS / 3));
  }
}
