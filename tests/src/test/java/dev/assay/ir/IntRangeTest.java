package dev.assay.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.arith.WideInt;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntRangeTest {
  private static final int VALUES = 8;

  private static IntRange range(int ends) {
    return new IntRange(WideInt.of(3, ends / VALUES), WideInt.of(3, ends % VALUES));
  }

  /** A bit for each member. */
  private static int members(IntRange range) {
    return IntStream.range(0, VALUES)
        .filter(i -> range.contains(WideInt.of(3, i)))
        .map(i -> 1 << i)
        .sum();
  }

  @Test
  void narrowingIsExactWhereverOneRangeCanBe() {
    List<IntRange> all = IntStream.range(0, VALUES * VALUES).mapToObj(IntRangeTest::range).toList();
    Set<Integer> possible = all.stream().map(IntRangeTest::members).collect(Collectors.toSet());
    for (IntRange a : all) {
      for (IntRange b : all) {
        int both = members(a) & members(b);
        assertThat(members(a.narrowedBy(b)))
            .as("%s and %s", a, b)
            .isEqualTo(possible.contains(both) ? both : members(a));
      }
    }
  }
}
