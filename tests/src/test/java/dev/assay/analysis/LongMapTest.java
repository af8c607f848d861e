package dev.assay.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LongMapTest {
  @Test
  void agreesWithHashMapAsItGrows() {
    LongMap<Integer> actual = new LongMap<>();
    Map<Long, Integer> expected = new HashMap<>();
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      // Keys repeat, include zero, and often differ only in their high bits.
      long key = (long) random.nextInt(-40, 40) << random.nextInt(Long.SIZE);
      assertThat(actual.get(key)).isEqualTo(expected.get(key));
      actual.put(key, i);
      expected.put(key, i);
      assertThat(actual.size()).isEqualTo(expected.size());
    }
  }
}
