package dev.assay.fuzz.generate;

import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.fuzz.generate.Site.Region;
import dev.assay.ir.ArrayType;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * What drives a loop, and makes sure that it ends.
 *
 * @param holds tests whether the loop goes on with a value
 * @param expose makes the value usable in the body, with what is known of it
 * @param mayStartUntested whether the loop also ends if the first value is not tested
 */
record Induction(
    Value start,
    UnaryOperator<Value> next,
    UnaryOperator<Value> holds,
    Consumer<Value> expose,
    boolean mayStartUntested) {
  /** Enough iterations for several rounds of an unrolled or vectorized body. */
  private static final int LONG = 63;

  /** Adds the code for the start and the bound. */
  static Induction random(Site site, Expressions expressions, boolean outermost) {
    Dice dice = site.dice;
    Type type = dice.chance(60) ? site.style.main() : dice.oneOf(Type.I8, Type.I32, Type.I64);
    int kind = dice.below(20);
    if (kind < 3 && !site.regions.isEmpty()) {
      return pointer(site, expressions);
    }
    if (kind < 10) {
      return upward(site, expressions, type, outermost ? dice.oneOf(3, 7, 7, 15, LONG) : 3);
    }
    if (kind < 13) {
      return downward(site, expressions, type, outermost ? 7 : 3);
    }
    if (kind < 15 && outermost) {
      return narrow(site, expressions);
    }
    return kind < 19 || !outermost
        ? wrapping(site, expressions, type)
        : shifting(site, expressions.leaf(type));
  }

  private static Induction upward(Site site, Expressions expressions, Type type, int limit) {
    Dice dice = site.dice;
    boolean fromZero = dice.chance(55);
    Value start = fromZero ? Constants.zero(type) : bound(site, expressions, type, 3);
    Value end = bound(site, expressions, type, limit);
    int step = dice.oneOf(1, 1, 1, 1, 2, 3);
    IntPredicate predicate =
        fromZero && step == 1 && dice.chance(35)
            ? IntPredicate.NE
            : dice.oneOf(
                IntPredicate.SLT,
                IntPredicate.SLT,
                IntPredicate.ULT,
                IntPredicate.ULT,
                IntPredicate.SLE,
                IntPredicate.ULE);
    boolean provesPositive = predicate.isStrict() && dice.chance(30);
    Type compared = dice.chance(15) ? Type.I64 : type;
    Value wideEnd = site.at.resize(end, compared, false);
    return new Induction(
        start,
        adding(site, step, dice.someOf(Flags.NSW | Flags.NUW)),
        value ->
            site.at.compare(
                predicate, site.at.resize(value, compared, predicate.isSigned()), wideEnd),
        value -> {
          site.offer(value);
          if (limit <= Site.COUNTER_LIMIT) {
            site.counters.add(value);
          }
          if (provesPositive) {
            site.positives.add(end);
          }
        },
        predicate != IntPredicate.NE && !provesPositive);
  }

  private static Induction downward(Site site, Expressions expressions, Type type, int limit) {
    Dice dice = site.dice;
    int step = dice.oneOf(1, 1, 1, 2);
    IntPredicate predicate =
        step == 1 && dice.chance(40)
            ? dice.oneOf(IntPredicate.NE, IntPredicate.UGT)
            : dice.oneOf(IntPredicate.SGT, IntPredicate.SGE);
    Value end = Constants.integer(type, predicate == IntPredicate.NE ? 0 : dice.below(2));
    return new Induction(
        bound(site, expressions, type, limit),
        adding(site, -step, dice.someOf(Flags.NSW)),
        value -> site.at.compare(predicate, value, end),
        value -> site.counters.add(site.offer(value)),
        predicate.isSigned());
  }

  /** A few steps from anywhere, so that the value may wrap round on the way. */
  private static Induction wrapping(Site site, Expressions expressions, Type type) {
    Dice dice = site.dice;
    boolean exact = dice.chance(45);
    int step = exact ? dice.oneOf(1, -1, 2, 3, -4, 100) : dice.oneOf(1, 1, -1);
    Value start = expressions.operand(type, 1);
    Value trips = bound(site, expressions, type, 7);
    Value end =
        site.at.add(start, step == 1 ? trips : site.at.mul(trips, Constants.integer(type, step)));
    IntPredicate less = dice.oneOf(IntPredicate.SLT, IntPredicate.ULT);
    IntPredicate predicate = exact ? IntPredicate.NE : step > 0 ? less : less.swapped();
    int flags =
        predicate.isSigned()
            ? dice.someOf(Flags.NSW)
            : predicate == IntPredicate.ULT ? dice.someOf(Flags.NUW) : Flags.NONE;
    return new Induction(
        start,
        adding(site, step, flags),
        value -> site.at.compare(predicate, value, end),
        site::offer,
        !exact && flags == Flags.NONE);
  }

  /** Any start and bound in a tiny type. An odd step reaches every value, the bound among them. */
  private static Induction narrow(Site site, Expressions expressions) {
    Dice dice = site.dice;
    Type type = new IntType(dice.oneOf(3, 4));
    Value start = expressions.operand(type, 1);
    Value end = expressions.operand(type, 1);
    IntPredicate predicate =
        dice.oneOf(
            IntPredicate.NE,
            IntPredicate.SLT,
            IntPredicate.ULT,
            IntPredicate.SGT,
            IntPredicate.UGT);
    return new Induction(
        start,
        adding(site, dice.oneOf(1, 1, -1, 3, -3), Flags.NONE),
        value -> site.at.compare(predicate, value, end),
        site::offer,
        true);
  }

  private static Induction shifting(Site site, Value start) {
    Type type = start.type();
    IntOp op = site.dice.oneOf(IntOp.LSHR, IntOp.SHL);
    Constant count = Constants.integer(type, Style.bits(type) / site.dice.oneOf(4, 8));
    return new Induction(
        start,
        value -> site.at.binary(op, value, count),
        value -> site.at.compare(IntPredicate.NE, value, Constants.zero(type)),
        site::offer,
        true);
  }

  private static Induction pointer(Site site, Expressions expressions) {
    Dice dice = site.dice;
    Region region = dice.pick(site.regions);
    int stride = Math.min(region.bytes(), Style.bits(site.style.main()) / 8 * dice.oneOf(1, 1, 2));
    Type element = new ArrayType(Type.I8, stride);
    int limit = Math.min(7, Integer.highestOneBit(region.bytes() / stride + 1) - 1);
    Type index = site.at.layout().indexType(Type.PTR);
    int flags = dice.oneOf(Flags.NONE, Flags.INBOUNDS | Flags.NUSW);
    Value end =
        site.at.gep(element, region.base(), List.of(bound(site, expressions, index, limit)), flags);
    IntPredicate predicate = dice.oneOf(IntPredicate.NE, IntPredicate.ULT);
    return new Induction(
        region.base(),
        value -> site.at.offset(value, Constants.integer(index, stride), flags),
        value -> site.at.compare(predicate, value, end),
        value -> site.regions.add(new Region(value, stride, region.writable())),
        false);
  }

  private static Value bound(Site site, Expressions expressions, Type type, int limit) {
    if (limit >= Site.COUNT_LIMIT && !site.counts.isEmpty() && site.dice.chance(80)) {
      return site.at.resize(site.counts.getLast(), type, false);
    }
    if (limit >= 3
        && limit < Site.COUNTER_LIMIT
        && !site.counters.isEmpty()
        && site.dice.chance(25)) {
      return site.at.and(
          site.at.resize(site.counters.getLast(), type, false), Constants.integer(type, limit));
    }
    return site.dice.chance(35)
        ? Constants.integer(type, site.dice.between(1, limit))
        : expressions.masked(type, limit);
  }

  private static UnaryOperator<Value> adding(Site site, int step, int flags) {
    return value -> site.at.binary(IntOp.ADD, value, Constants.integer(value.type(), step), flags);
  }
}
