package dev.assay.analysis.scev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.Argument;
import dev.assay.ir.Function;
import dev.assay.ir.flow.LoopForest;
import dev.assay.link.IrReader;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Trip counts of four-bit loops, against stepping through them from every start to every limit. */
class TripCountTest {
  private static final int BITS = 4;
  private static final int VALUES = 1 << BITS;

  private record Shape(IntPredicate stay, int step, int flags, boolean testsNext) {
    String text() {
      return """
      define void @f(i4 %%start, i4 %%limit) {
      entry:
        br label %%loop
      loop:
        %%i = phi i4 [ %%start, %%entry ], [ %%next, %%loop ]
        %%next = add %s i4 %%i, %d
        %%stay = icmp %s i4 %s, %%limit
        br i1 %%stay, label %%loop, label %%exit
      exit:
        ret void
      }
      """
          .formatted(
              flags == Flags.NSW ? "nsw" : flags == Flags.NUW ? "nuw" : "",
              step,
              stay.keyword(),
              testsNext ? "%next" : "%i");
    }

    /**
     * The back edges taken: {@code VALUES} if there is no end, and -1 if the loop branches on
     * poison.
     */
    int run(WideInt start, WideInt limit) {
      WideInt stride = WideInt.of(BITS, step);
      WideInt counter = start;
      boolean poison = false;
      for (int taken = 0; taken <= VALUES; taken++) {
        boolean nextIsPoison = poison || IntOp.ADD.isPoison(counter, stride, flags);
        if (testsNext ? nextIsPoison : poison) {
          return -1;
        }
        if (!stay.apply(testsNext ? counter.add(stride) : counter, limit)) {
          return taken;
        }
        counter = counter.add(stride);
        poison = nextIsPoison;
      }
      return VALUES;
    }
  }

  @ParameterizedTest
  @EnumSource
  void countsAndBoundsHoldForEveryDefinedRun(IntPredicate stay) {
    int counted = 0;
    for (int step : List.of(1, 2, 3, 4, 7, -8, -3, -2, -1)) {
      for (int flags : List.of(Flags.NONE, Flags.NSW, Flags.NUW)) {
        counted +=
            check(new Shape(stay, step, flags, true)) + check(new Shape(stay, step, flags, false));
      }
    }
    // With uge, a limit of zero is never passed, and no flag of an add forbids going below zero.
    boolean countable = stay != IntPredicate.EQ && stay != IntPredicate.UGE;
    assertThat(counted).as("loops with a count").isGreaterThanOrEqualTo(countable ? 2 : 0);
  }

  private static int check(Shape shape) {
    Function function = IrReader.read("loop", shape.text()).function("f");
    LoopForest loops = LoopForest.of(function);
    TripCount count = new ScalarEvolution(function, loops).tripCount(loops.roots().getFirst());
    for (int inputs = 0; inputs < VALUES * VALUES; inputs++) {
      List<WideInt> arguments =
          List.of(WideInt.of(BITS, inputs / VALUES), WideInt.of(BITS, inputs));
      int taken = shape.run(arguments.getFirst(), arguments.getLast());
      if (taken >= 0 && count.backedges() != null) {
        WideInt predicted =
            ScevValue.of(
                count.backedges(), leaf -> arguments.get(((Argument) leaf).index()), _ -> 0);
        assertThat(predicted.low()).as("%s from %s: %s", shape, arguments, count).isEqualTo(taken);
      }
      if (taken >= 0 && count.maxBackedges() != null) {
        assertThat(taken)
            .as("%s from %s: %s", shape, arguments, count)
            .isLessThan(VALUES)
            .isLessThanOrEqualTo(count.maxBackedges().intValue());
      }
    }
    return count.backedges() == null ? 0 : 1;
  }
}
