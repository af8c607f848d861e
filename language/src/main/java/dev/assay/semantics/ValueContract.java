package dev.assay.semantics;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.arith.FloatClass;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.FloatType;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntRange;
import dev.assay.ir.Load;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What attributes or metadata promise about one value. */
public final class ValueContract {
  private final Type type;
  private final String name;
  private final boolean defined;
  private final boolean nonNull;
  private final long alignment;
  private final long dereferenceable;
  private final long dereferenceableOrNull;
  private final int excludedClasses;
  private final List<IntRange> ranges;
  private final @Nullable FloatFormat format;
  private final long mask;
  private final long lower;
  private final long length;
  private final boolean restricts;

  private ValueContract(
      Type type,
      String name,
      boolean defined,
      boolean nonNull,
      long alignment,
      long dereferenceable,
      long dereferenceableOrNull,
      int excludedClasses,
      List<IntRange> ranges) {
    this.type = type;
    this.name = name;
    this.defined = defined || dereferenceable > 0 || dereferenceableOrNull > 0;
    this.nonNull = nonNull;
    this.alignment = Math.max(1, alignment);
    this.dereferenceable = dereferenceable;
    this.dereferenceableOrNull = dereferenceableOrNull;
    this.excludedClasses = excludedClasses;
    this.ranges = ranges;
    this.format = excludedClasses != 0 && type instanceof FloatType real ? real.format() : null;
    this.mask =
        ranges.isEmpty()
            ? 0
            : NarrowInt.mask(Math.min(Long.SIZE, ranges.getFirst().lower().width()));
    this.lower = ranges.isEmpty() ? 0 : ranges.getFirst().lower().low();
    this.length = ranges.isEmpty() ? 1 : (ranges.getFirst().upper().low() - lower) & mask;
    this.restricts = nonNull || alignment > 1 || excludedClasses != 0 || !ranges.isEmpty();
  }

  /** {@code name} is what a report calls the value, such as "argument 1". */
  public static ValueContract of(Type type, AttributeSet attributes, String name) {
    IntRange range = attributes.range();

    return new ValueContract(
        type,
        name,
        attributes.isNoUndef(),
        attributes.isNonNull(),
        attributes.alignment(),
        attributes.dereferenceable(),
        attributes.dereferenceableOrNull(),
        attributes.noFloatClasses(),
        range == null ? List.of() : List.of(range));
  }

  /** From the metadata of a load or a call. */
  public static ValueContract of(Instruction instruction) {
    Attachments metadata = instruction.metadata();
    return new ValueContract(
        instruction.type(),
        instruction instanceof Load ? "the loaded value" : "the result",
        metadata.has(Attachments.NOUNDEF),
        metadata.has(Attachments.NONNULL),
        metadata.number(Attachments.ALIGN),
        metadata.number(Attachments.DEREFERENCEABLE),
        metadata.number(Attachments.DEREFERENCEABLE_OR_NULL),
        (int) metadata.number("nofpclass"),
        metadata.ranges());
  }

  public boolean isEmpty() {
    return !defined && !restricts;
  }

  /** Whether every plain integer and float keeps it. */
  public boolean allowsAnyBits() {
    return !restricts;
  }

  /** True only if {@link #enforce} would leave the value as it is. */
  public boolean holds(Object value) {
    return isEmpty()
        || (value instanceof Long bits && holds((long) bits))
        || (value instanceof Pointer pointer && holds(pointer))
        || (value instanceof WideInt && !restricts);
  }

  public boolean holds(long bits) {
    return !restricts
        || (format == null
            ? Long.compareUnsigned((bits - lower) & mask, length) < 0
            : (FloatClass.of(bits, format) & excludedClasses) == 0);
  }

  public boolean holds(Pointer pointer) {
    return !(nonNull && pointer.isNull())
        && (pointer.address() & (alignment - 1)) == 0
        && (dereferenceable == 0 || pointer.object().canRead(pointer.offset(), dereferenceable))
        && (dereferenceableOrNull == 0
            || pointer.isNull()
            || pointer.object().canRead(pointer.offset(), dereferenceableOrNull));
  }

  /** The value, with poison wherever it breaks a promise, unless that is undefined. */
  @TruffleBoundary
  public Object enforce(Machine machine, Object value) {
    Object result =
        restricts
            ? Geometry.map(type, value, (scalar, lane) -> restrict(machine, scalar, lane))
            : value;
    if (defined && Values.firstIrregular(result) != null) {
      machine.choices().requireDefined(result, name + ", which must be well defined,");
    }
    if (dereferenceable > 0 || dereferenceableOrNull > 0) {
      Pointer pointer = (Pointer) machine.choices().require(result, name);
      long size = Math.max(dereferenceable, pointer.isNull() ? 0 : dereferenceableOrNull);
      if (!machine.memory().isDereferenceable(pointer, size)) {
        throw Fault.undefined(
                Violation.BROKEN_PROMISE,
                name
                    + " must be dereferenceable("
                    + size
                    + "), but is "
                    + ValueText.ofScalar(type, pointer))
            .about(pointer.object());
      }
    }
    return result;
  }

  private Object restrict(Machine machine, Type scalar, Object lane) {
    if (lane instanceof Poison) {
      return lane;
    }
    for (Object sample : lane instanceof Uncertain some ? some.samples() : List.of(lane)) {
      String broken = brokenBy(scalar, sample, machine.geometry().bits(scalar));
      if (broken != null) {
        return machine.poison(
            name + " is " + ValueText.ofScalar(scalar, sample) + ", which breaks its " + broken);
      }
    }
    return lane instanceof Uncertain some && machine.choices().isTracking()
        ? some.orPoison()
        : lane;
  }

  private @Nullable String brokenBy(Type scalar, Object plain, int width) {
    WideInt bits = Values.bits(plain, width);
    return switch (scalar) {
      case PointerType _ ->
          nonNull && bits.isZero()
              ? "nonnull"
              : (bits.low() & (alignment - 1)) != 0 ? "align " + alignment : null;
      case FloatType real ->
          (FloatClass.of(bits, real.format()) & excludedClasses) != 0 ? "nofpclass" : null;
      default ->
          ranges.isEmpty() || ranges.stream().anyMatch(range -> range.contains(bits))
              ? null
              : "range";
    };
  }
}
