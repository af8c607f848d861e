package dev.assay.fuzz.generate;

import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.fuzz.generate.Site.Region;
import dev.assay.ir.Access;
import dev.assay.ir.Alloca;
import dev.assay.ir.ArrayType;
import dev.assay.ir.AtomicOrdering;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.Store;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Accesses to memory, always in bounds and aligned. Any region is read and written as any type. */
final class Places {
  private final Site site;
  private final Dice dice;
  private final Expressions expressions;

  Places(Site site, Expressions expressions) {
    this.site = site;
    this.dice = site.dice;
    this.expressions = expressions;
  }

  /** Null if there is no room for the type, as for all that follow. */
  @Nullable Value load(Type type) {
    Value address = address(type.scalar(), type.lanes(), false);
    return address == null ? null : loadAt(address, type, 0);
  }

  /** The address of {@code count} elements in a row. */
  @Nullable Value address(Type element, int count, boolean forWriting) {
    int size = Style.bits(element) / 8;
    List<Region> roomy =
        site.regions.stream()
            .filter(region -> region.bytes() >= size * count && (region.writable() || !forWriting))
            .toList();
    if (roomy.isEmpty()) {
      return null;
    }
    Value address = within(dice.pickRecent(roomy), element, count);
    return dice.chance(6)
        ? site.at.select(expressions.condition(), address, within(dice.pick(roomy), element, count))
        : address;
  }

  Value loadAt(Value address, Type type, int index) {
    return site.at.insert(new Load(type, step(address, type, index), access(type)));
  }

  void storeAt(Value address, Value value, int index) {
    site.at.insert(new Store(value, step(address, value.type(), index), access(value.type())));
  }

  /** A {@code memset}, {@code memcpy} or {@code memmove} of part of a region. */
  void bulk() {
    int bytes = dice.oneOf(2, 4, 8, 8, 12, 16, 24);
    Type unit = bytes % 4 == 0 && dice.chance(70) ? Type.I32 : Type.I8;
    int count = bytes * 8 / Style.bits(unit);
    Value to = address(unit, count, true);
    Value from = dice.chance(60) ? address(unit, count, false) : null;
    if (to != null) {
      fill(
          to,
          Intrinsic.MEMMOVE,
          from,
          dice.chance(10)
              ? expressions.masked(Type.I64, Integer.highestOneBit(bytes) - 1)
              : Constants.i64(bytes));
    }
  }

  /** Adds a small aggregate on the stack, wholly initialized, to the regions. */
  Alloca local(boolean scoped) {
    Type type =
        dice.oneOf(
            StructType.of(Type.I32, Type.I32),
            StructType.of(Type.I64, Type.I32, Type.I16, Type.I16),
            new ArrayType(Type.I32, 4),
            new ArrayType(Type.I8, 8),
            Type.I64,
            new VectorType(Type.I16, 4),
            StructType.of(new ArrayType(Type.FLOAT, 2), Type.I64, Type.DOUBLE));
    Alloca slot = site.allocate(type);
    if (scoped) {
      site.at.call(Intrinsic.LIFETIME_START, List.of(Type.PTR), slot);
    }
    int bytes = (int) site.at.layout().allocSize(type);
    if (dice.chance(25)) {
      site.write(slot, Constants.zero(type));
    } else {
      fill(slot, Intrinsic.MEMCPY, address(Type.I32, bytes / 4, false), Constants.i64(bytes));
    }
    site.regions.add(new Region(slot, bytes, true));
    return slot;
  }

  private void fill(Value to, Intrinsic copy, @Nullable Value from, Value length) {
    if (from == null) {
      site.at.call(
          Intrinsic.MEMSET,
          List.of(Type.PTR, Type.I64),
          to,
          expressions.operand(Type.I8, 1),
          length,
          Constants.FALSE);
    } else {
      site.at.call(copy, List.of(Type.PTR, Type.PTR, Type.I64), to, from, length, Constants.FALSE);
    }
  }

  private Value within(Region region, Type element, int count) {
    int last = region.bytes() * 8 / Style.bits(element) - count;
    if (last >= Site.COUNTER_LIMIT && !site.counters.isEmpty() && dice.chance(80)) {
      return indexed(region, element, alongCounter(dice.pickRecent(site.counters), last));
    }
    if (last > 0 && dice.chance(region.base() instanceof Alloca ? 5 : 15)) {
      return indexed(
          region,
          element,
          expressions.masked(site.style.main(), Math.min(15, Integer.highestOneBit(last + 1) - 1)));
    }
    return step(region.base(), element, dice.below(Math.min(last, 3) + 1));
  }

  /** The counter, scaled, shifted or reversed as far as that stays within 0 to {@code last}. */
  private Value alongCounter(Value counter, int last) {
    Type type = counter.type();
    int exact = dice.oneOf(Flags.NSW, Flags.NSW | Flags.NUW, Flags.NONE);
    int scale = Math.min(dice.oneOf(1, 1, 1, 2, 3), last / Site.COUNTER_LIMIT);
    int offset = Math.min(dice.oneOf(0, 0, 1, 2), last - scale * Site.COUNTER_LIMIT);
    Value index =
        dice.chance(10)
            ? site.at.binary(IntOp.SUB, Constants.integer(type, Site.COUNTER_LIMIT), counter, exact)
            : counter;
    index =
        scale == 1
            ? index
            : site.at.binary(IntOp.MUL, index, Constants.integer(type, scale), exact);
    return offset == 0
        ? index
        : site.at.binary(IntOp.ADD, index, Constants.integer(type, offset), exact);
  }

  private Value indexed(Region region, Type element, Value index) {
    Type indexType = site.at.layout().indexType(Type.PTR);
    Value wide = dice.chance(80) ? site.at.resize(index, indexType, dice.chance(50)) : index;
    return dice.chance(15)
        ? site.at.gep(
            new ArrayType(element, region.bytes() * 8L / Style.bits(element)),
            region.base(),
            List.of(Constants.zero(indexType), wide),
            boundsFlags())
        : site.at.gep(element, region.base(), List.of(wide), boundsFlags());
  }

  private Value step(Value address, Type type, int index) {
    boolean inBytes = dice.chance(40);
    Constant distance =
        Constants.integer(
            site.at.layout().indexType(Type.PTR),
            inBytes ? index * (Style.bits(type) / 8L) : index);
    return index == 0
        ? address
        : site.at.gep(inBytes ? Type.I8 : type, address, List.of(distance), boundsFlags());
  }

  private int boundsFlags() {
    return dice.oneOf(
        Flags.NONE,
        Flags.INBOUNDS | Flags.NUSW,
        Flags.INBOUNDS | Flags.NUSW,
        Flags.INBOUNDS | Flags.NUSW | Flags.NUW);
  }

  private Access access(Type type) {
    return new Access(
        dice.chance(10) ? 1 : Style.bits(type) / 8,
        dice.below(200) == 0,
        AtomicOrdering.NOT_ATOMIC,
        "");
  }
}
