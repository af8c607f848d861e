package dev.assay.validate.input;

import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Learns which pointers of an input belong in one object, as the begin and end of a vector do, and
 * puts them there. Each pointer starts with an object of its own, so that their distance is absurd
 * and a walk from one never reaches the other.
 */
public final class Spans {
  private static final int MAX_MEMBERS = 16;
  private static final int MAX_STRIDE = 1024;
  private static final int[] LENGTHS = {0, 1, 1, 2, 2, 3, 4, 7};

  /** The pointer with the key {@code upper} is some elements after the one with {@code lower}. */
  private record Order(long lower, long upper) {}

  /** Its orders form a tree over its members. */
  private static final class Span {
    final long object;
    final List<Order> orders = new ArrayList<>();
    long stride = 1;

    Span(long object) {
      this.object = object;
    }
  }

  private final List<Span> spans = new ArrayList<>();
  private final Map<Long, Span> byMember = new HashMap<>();

  /** Whether the run taught anything new. */
  public boolean learn(World world, Collection<Meeting> meetings) {
    boolean learned = false;
    for (Meeting meeting : meetings) {
      long direction = directionOf(meeting);
      Cell left = direction == 0 ? null : world.pointerTo(meeting.left());
      Cell right = direction == 0 ? null : world.pointerTo(meeting.right());
      if (left == null || right == null) {
        continue;
      }
      if (!Objects.equals(world.objectAt(meeting.left()), world.objectAt(meeting.right()))
          && !left.demand().exclusive()
          && !right.demand().exclusive()) {
        learned |=
            direction > 0
                ? join(new Order(left.key(), right.key()))
                : join(new Order(right.key(), left.key()));
      }
      Span span = byMember.get(left.key());
      if (span != null && span == byMember.get(right.key())) {
        learned |= fit(span, strideOf(meeting));
      }
    }
    return learned;
  }

  /** The input with each span in an object, at lengths that follow from the input's seed. */
  public Input applyTo(Input input) {
    Map<Long, Datum> values = new HashMap<>();
    for (Span span : spans) {
      Map<Long, Long> places = placesIn(span, input.seed());
      long lowest = places.isEmpty() ? 0 : Collections.min(places.values());
      places.forEach(
          (key, place) ->
              values.put(key, new Datum.Into(span.object, (place - lowest) * span.stride)));
    }
    return values.isEmpty() ? input : input.withValues(values);
  }

  private static Map<Long, Long> placesIn(Span span, long seed) {
    Map<Long, Long> places = new HashMap<>();
    span.orders.stream().limit(1).forEach(first -> places.put(first.lower, 0L));
    for (int round = 0; round < span.orders.size(); round++) {
      for (Order order : span.orders) {
        long length =
            LENGTHS[Math.floorMod(Keys.child(seed ^ order.lower, order.upper), LENGTHS.length)];
        Long lower = places.get(order.lower);
        Long upper = places.get(order.upper);
        if (lower != null) {
          places.putIfAbsent(order.upper, lower + length);
        } else if (upper != null) {
          places.put(order.lower, upper - length);
        }
      }
    }
    return places;
  }

  private boolean join(Order order) {
    Span lower = byMember.get(order.lower);
    Span upper = byMember.get(order.upper);
    Span span = lower != null ? lower : upper;
    if (span == null && spans.size() < Keys.SPANS) {
      span = new Span(Keys.span(spans.size()));
      spans.add(span);
    }
    if (span == null || (lower != null && lower == upper) || span.orders.size() >= MAX_MEMBERS) {
      return false;
    }
    span.orders.add(order);
    if (lower != null && upper != null) {
      span.orders.addAll(upper.orders);
      upper.orders.clear();
      fit(span, upper.stride);
    }
    for (Order each : span.orders) {
      byMember.put(each.lower, span);
      byMember.put(each.upper, span);
    }
    return true;
  }

  /** Makes the span's elements a multiple of this size. */
  private static boolean fit(Span span, long size) {
    if (size <= 0 || size > MAX_STRIDE || span.stride % size == 0) {
      return false;
    }
    long common = BigInteger.valueOf(size).gcd(BigInteger.valueOf(span.stride)).longValue();
    long multiple = span.stride / common * size;
    span.stride = multiple <= MAX_STRIDE ? multiple : span.stride;
    return multiple <= MAX_STRIDE;
  }

  /**
   * Positive if the left address is meant to be the lower; zero if they need not share an object.
   */
  private static long directionOf(Meeting meeting) {
    if (!(meeting.instruction() instanceof IntCompare compare)) {
      return -1;
    }
    IntPredicate predicate = compare.predicate();
    if (meeting.stride() != 0 || predicate.isEquality()) {
      return meeting.stride();
    }
    return predicate == IntPredicate.ULT || predicate == IntPredicate.UGE ? 1 : -1;
  }

  /** A difference of addresses is then divided by the size of an element. */
  private static long strideOf(Meeting meeting) {
    if (meeting.instruction() instanceof IntCompare) {
      return Math.abs(meeting.stride());
    }
    for (Instruction user : meeting.instruction().users()) {
      if (user instanceof IntBinary binary && binary.right() instanceof IntConstant constant) {
        long number = constant.value().limited(MAX_STRIDE + 1);
        if (binary.op() == IntOp.SDIV || binary.op() == IntOp.UDIV) {
          return number;
        }
        if ((binary.op() == IntOp.ASHR || binary.op() == IntOp.LSHR) && number < Integer.SIZE) {
          return 1L << number;
        }
      }
    }
    return 0;
  }
}
