package dev.assay.validate.input;

import dev.assay.arith.FloatClass;
import dev.assay.arith.WideInt;
import dev.assay.ir.Argument;
import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.DataLayout;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntRange;
import dev.assay.ir.IntType;
import dev.assay.ir.Load;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the run wants when it reads a scalar, with the promises that the value has to keep.
 *
 * @param site the argument or instruction that reads it, under which lessons about it are filed
 * @param defined whether poison and undef are ruled out
 * @param exclusive whether a pointer must have its object to itself
 */
public record Demand(
    Type type,
    @Nullable Object site,
    boolean defined,
    boolean nonNull,
    boolean exclusive,
    long alignment,
    long dereferenceable,
    List<IntRange> ranges,
    int excludedClasses) {

  /** Any value of the type that is neither poison nor undef. */
  public static Demand plain(Type type, @Nullable Object site) {
    return any(type, site, false);
  }

  /** Any value of the type; poison and undef only if {@code irregular}. */
  public static Demand any(Type type, @Nullable Object site, boolean irregular) {
    return new Demand(type, site, !irregular, false, false, 1, 0, List.of(), 0);
  }

  public static Demand of(Type type, Object site, AttributeSet attributes) {
    long bytes = Math.max(attributes.dereferenceable(), attributes.dereferenceableOrNull());
    IntRange range = attributes.range();
    boolean copied = attributes.byValueType() != null;
    return new Demand(
        type,
        site,
        attributes.isNoUndef() || bytes > 0 || copied,
        attributes.isNonNull()
            || (attributes.dereferenceable() > 0 && !hasValidNull(site))
            || copied,
        attributes.has(AttributeKind.NOALIAS) || copied,
        Math.max(1, attributes.alignment()),
        bytes,
        range == null ? List.of() : List.of(range),
        attributes.noFloatClasses());
  }

  private static boolean hasValidNull(Object site) {
    return site instanceof Argument argument
        && argument.function().has(AttributeKind.NULL_POINTER_IS_VALID);
  }

  /** From the metadata of a load. */
  static Demand of(Load load) {
    Attachments metadata = load.metadata();
    return new Demand(
        load.type(),
        load,
        metadata.has(Attachments.NOUNDEF),
        metadata.has(Attachments.NONNULL),
        false,
        Math.max(1, metadata.number(Attachments.ALIGN)),
        metadata.number(Attachments.DEREFERENCEABLE),
        metadata.ranges(),
        0);
  }

  /** The same promises, about a lane or a field. */
  public Demand about(Type part) {
    return part.equals(type)
        ? this
        : new Demand(
            part,
            site,
            defined,
            nonNull,
            exclusive,
            alignment,
            dereferenceable,
            ranges,
            excludedClasses);
  }

  /**
   * As the attributes say of a parameter, with the size and alignment that a type in them implies.
   */
  public static Demand of(Argument argument, AttributeSet attributes) {
    Demand stated = of(argument.type(), argument, attributes);
    DataLayout layout = argument.function().module().layout();
    return Stream.of(
            AttributeKind.SRET,
            AttributeKind.BYVAL,
            AttributeKind.BYREF,
            AttributeKind.INALLOCA,
            AttributeKind.PREALLOCATED)
        .map(attributes::type)
        .filter(pointee -> pointee != null && pointee.isSized())
        .findFirst()
        .map(
            pointee ->
                new Demand(
                    stated.type,
                    argument,
                    true,
                    true,
                    stated.exclusive,
                    attributes.alignment() > 0 ? stated.alignment : layout.abiAlignment(pointee),
                    Math.max(stated.dereferenceable, layout.allocSize(pointee)),
                    List.of(),
                    0))
        .orElse(stated);
  }

  public Demand wellDefined() {
    return new Demand(
        type, site, true, nonNull, exclusive, alignment, dereferenceable, ranges, excludedClasses);
  }

  /** The same, for an integer that has to lie in one of the ranges. */
  public Demand within(List<IntRange> allowed) {
    return new Demand(
        type,
        site,
        defined,
        nonNull,
        exclusive,
        alignment,
        dereferenceable,
        allowed,
        excludedClasses);
  }

  /** Whether the datum has the right type and keeps the promises. */
  public boolean admits(Datum datum) {
    return switch (datum) {
      case Datum.Poisoned _, Datum.Undefined _ -> !defined;
      case Datum.Bits(WideInt bits) ->
          switch (type) {
            case IntType integer ->
                bits.width() == integer.bits()
                    && (ranges.isEmpty()
                        || ranges.stream().anyMatch(range -> range.contains(bits)));
            case FloatType real ->
                bits.width() == real.bits()
                    && (excludedClasses == 0
                        || (FloatClass.of(bits, real.format()) & excludedClasses) == 0);
            default -> false;
          };
      case Datum.Address(long address) ->
          type instanceof PointerType && (address == 0 ? !nonNull : dereferenceable == 0);
      case Datum.Beside _, Datum.Symbol _, Datum.Escaped _ ->
          type instanceof PointerType && !exclusive;
      case Datum.Into _ -> type instanceof PointerType;
    };
  }
}
