package dev.assay.arith;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every transfer function is checked against all the members of all the sets of four bits. */
class KnownBitsTest {
  private static final int WIDTH = 4;

  @Test
  void resultsHoldEveryDefinedOutcome() {
    for (KnownBits a : allSets()) {
      for (KnownBits b : allSets()) {
        for (IntOp op : IntOp.values()) {
          check(op, a, b, Flags.NONE);
          if (Flags.has(op.allowedFlags(), Flags.NSW)) {
            check(op, a, b, Flags.NSW);
          }
        }
      }
    }
  }

  @Test
  void comparisonsAreExact() {
    for (KnownBits a : allSets()) {
      for (KnownBits b : allSets()) {
        List<WideInt> left = members(a);
        List<WideInt> right = members(b);
        for (IntPredicate predicate : IntPredicate.values()) {
          int holds = 0;
          for (WideInt x : left) {
            for (WideInt y : right) {
              holds += predicate.apply(x, y) ? 1 : 0;
            }
          }
          KnownBits.Truth truth = a.compare(predicate, b);
          assertEquals(holds == 0, truth == KnownBits.Truth.NEVER);
          assertEquals(holds == left.size() * right.size(), truth == KnownBits.Truth.ALWAYS);
        }
      }
    }
  }

  @Test
  void castsHoldEveryOutcome() {
    for (KnownBits a : allSets()) {
      for (WideInt x : members(a)) {
        assertTrue(a.cast(CastOp.SEXT, 7).contains(x.sext(7)));
        assertTrue(a.cast(CastOp.ZEXT, 7).contains(x.zext(7)));
        assertTrue(a.cast(CastOp.TRUNC, 2).contains(x.trunc(2)));
      }
    }
  }

  private static void check(IntOp op, KnownBits a, KnownBits b, int flags) {
    KnownBits result = a.apply(op, b, flags);
    assertFalse(result.hasConflict(), () -> op + " " + a + " " + b);
    List<WideInt> right = members(b);
    for (WideInt x : members(a)) {
      for (WideInt y : right) {
        if (!op.isUndefined(x, y) && !op.isPoison(x, y, flags)) {
          assertTrue(result.contains(op.apply(x, y)), () -> op + " " + a + " " + b);
        }
      }
    }
  }

  private static List<KnownBits> allSets() {
    List<KnownBits> sets = new ArrayList<>();
    for (int masks = 0; masks < 1 << (2 * WIDTH); masks++) {
      sets.add(new KnownBits(WideInt.of(WIDTH, masks), WideInt.of(WIDTH, masks >> WIDTH)));
    }
    sets.removeIf(KnownBits::hasConflict);
    return sets;
  }

  private static List<WideInt> members(KnownBits set) {
    return IntStream.range(0, 1 << WIDTH)
        .mapToObj(i -> WideInt.of(WIDTH, i))
        .filter(set::contains)
        .toList();
  }
}
