package dev.assay.validate.run;

import dev.assay.arith.NarrowInt;
import dev.assay.ir.Freeze;
import dev.assay.ir.Function;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.FloatBounds;
import dev.assay.runtime.Fragment;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Tag;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.run.Difference.Kind;
import dev.assay.validate.run.Observation.Seen;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that what one observer sees of a run is allowed by what it saw of the source's. Stack and
 * heap objects have no identity across runs, so they are paired up by where pointers to them
 * appear.
 */
final class Refinement {
  private final Run run;
  private final Regions regions;
  private final Observation expected;
  private final Pairings established;
  private final Map<Region, Pointer> paired = new HashMap<>();
  private final IdentityHashMap<Uncertain, Object> frozen = new IdentityHashMap<>(2);

  /** What earlier observations have settled. */
  static final class Pairings {
    /** Where each escaped object of the source starts in the other run. */
    final Map<Region, Pointer> objects = new HashMap<>();

    /** What each frozen value of the source has to have been. */
    final IdentityHashMap<Uncertain, Object> values = new IdentityHashMap<>(2);
  }

  Refinement(Run run, Observation expected, Pairings established) {
    this.run = run;
    this.regions = run.regions();
    this.expected = expected;
    this.established = established;
  }

  /** Where an object of the source starts in this run, if that is known. */
  @Nullable Pointer placeOf(Region region) {
    Allocation same = regions.counterpart(region.object());
    return same != null
        ? same.start()
        : paired.getOrDefault(region, established.objects.get(region));
  }

  /** Makes the pairings of escaped objects last. */
  void commit() {
    established.values.putAll(frozen);
    for (Seen seen : expected.objects()) {
      Pointer place = paired.get(seen.region());
      if (place != null && seen.escaped()) {
        established.objects.put(seen.region(), place);
      }
    }
  }

  @Nullable Difference ofValue(String subject, Type type, Object source, Object target) {
    Kind kind = compare(type, source, target);
    return kind == null
        ? null
        : new Difference(
            kind, subject, Descriptions.value(type, source), Descriptions.value(type, target));
  }

  /** For an argument that the callee gets a copy of. */
  @Nullable Difference ofCopy(Pointer source, Pointer target, long size) {
    Seen seen = expected.of(source.object());
    return seen == null || seen.image() == null || target.object().isDead()
        ? null
        : ofBytes(
            source.object(),
            seen.image(),
            (int) source.offset(),
            (int) Math.min(source.object().size(), source.offset() + size),
            target.plus(-source.offset()));
  }

  @Nullable Difference ofMemory(Set<Allocation> skipped) {
    Set<Allocation> compared = new HashSet<>();
    for (Seen seen : expected.objects()) {
      Allocation object = seen.region().object();
      Pointer place = placeOf(seen.region());
      if (place == null
          || place.object().isDead()
          || place.object().kind() == Allocation.Kind.FUNCTION) {
        continue;
      }
      compared.add(place.object());
      boolean unchangeable =
          object.isConstant()
              && Objects.equals(object.origin(), place.object().origin())
              && place.offset() == 0;
      Difference difference =
          seen.image() == null || unchangeable || skipped.contains(object)
              ? null
              : ofBytes(object, seen.image(), 0, object.size(), place);
      if (difference != null) {
        return difference;
      }
    }
    for (Region region : regions.all()) {
      Allocation object = region.object();
      if (region.isDirty()
          && region.isLive()
          && !compared.contains(object)
          && expected.seesUnlisted(object, regions)
          && !run.wasFreedBySource(object)) {
        Difference difference =
            ofBytes(
                object,
                regions.cleanImage(object, expected.upheaval()),
                0,
                object.size(),
                object.start());
        if (difference != null) {
          return difference;
        }
      }
    }
    return null;
  }

  private @Nullable Kind compare(Type type, Object source, Object target) {
    if (source instanceof Object[] elements) {
      for (int i = 0; i < elements.length; i++) {
        Kind kind = compare(type.elementType(i), elements[i], ((Object[]) target)[i]);
        if (kind != null) {
          return kind;
        }
      }
      return null;
    }
    if (source instanceof Poison
        || source.equals(Values.VOID)
        || (source instanceof Uncertain some && some.mayBePoison())) {
      return null;
    }
    if (target instanceof Poison) {
      return Kind.POISON;
    }
    if (target instanceof Uncertain open
        && open.isUndef()
        && !(source instanceof Uncertain some && !some.isWellDefined())) {
      return Kind.UNDEF;
    }
    if (source instanceof Pointer usable
        && target instanceof Pointer kept
        && Tag.isRevoked(kept, false)
        && !Tag.isRevoked(usable, false)
        && usable.object().canRead(usable.offset(), 1)
        && !Caveats.limitsCaptures(run.sourceFunction())) {
      // The target promised not to capture it, so whoever gets it is undefined in using it.
      return Kind.UNDEFINED_BEHAVIOUR;
    }
    if (type instanceof PointerType) {
      return !(source instanceof Pointer pointer)
              || allows(pointer, (Pointer) Uncertain.valueOf(target))
          ? null
          : Kind.VALUE;
    }
    if (!(source instanceof Uncertain some)) {
      return source.equals(Uncertain.valueOf(target)) ? null : Kind.VALUE;
    }
    if (some.isWellDefined()
        && some.origin() instanceof Freeze
        && type instanceof IntType
        && !(some.detail() instanceof FloatBounds)) {
      Object value = Uncertain.valueOf(target);
      if (!value.equals(
          established.values.getOrDefault(some, frozen.computeIfAbsent(some, _ -> value)))) {
        return Kind.VALUE;
      }
    }
    List<Object> samples = target instanceof Uncertain open ? open.samples() : List.of(target);
    return samples.stream().allMatch(sample -> some.allows(Values.bits(sample, some.width())))
        ? null
        : Kind.VALUE;
  }

  private boolean allows(Pointer source, Pointer given) {
    Pointer target = run.machine().addresses().resolve(given);
    Allocation object = source.object();
    boolean sameAddress =
        NarrowInt.truncate(
                source.address() ^ target.address(),
                Math.min(Long.SIZE, run.machine().layout().pointerBits(0)))
            == 0;
    if (object.kind() == Allocation.Kind.NONE || object.kind() == Allocation.Kind.WILDCARD) {
      // A wildcard may hold the address of a local, which lies elsewhere in the other run.
      return sameAddress
          || (object.kind() == Allocation.Kind.WILDCARD && target.object().hasChosenAddress());
    }
    if (object.kind() == Allocation.Kind.FUNCTION) {
      return sameAddress
          || (target.object().kind() == Allocation.Kind.FUNCTION && !hasFixedName(object));
    }
    Allocation same = regions.counterpart(object);
    if (same != null) {
      return sameAddress && (target.object() == same || target.object() == Allocation.WILDCARD);
    }
    Seen seen = expected.of(object);
    if (seen == null) {
      return true;
    }
    Pointer start = new Pointer(target.object(), target.offset() - source.offset());
    Pointer known = placeOf(seen.region());
    if (target.object() == Allocation.NONE || target.object() == Allocation.WILDCARD) {
      return !source.isInBounds();
    }
    if (known == null || object.isConstant()) {
      paired.put(seen.region(), start);
      return true;
    }
    return known.equals(start);
  }

  /**
   * The address of a block, of a function that may be merged, or of the compared function itself is
   * not fixed.
   */
  private boolean hasFixedName(Allocation code) {
    return code.origin() instanceof InputObject
        || (code.origin() instanceof Function function
            && function.options().unnamedAddress().isEmpty()
            && !function.equals(run.sourceFunction().original()));
  }

  private @Nullable Difference ofBytes(
      Allocation object, Image source, int from, int to, Pointer start) {
    if (start.object().size() == 0) {
      return null;
    }
    Image target = regions.of(start.object()).view();
    Allocation a = source.bytes();
    Allocation b = target.bytes();
    long shift = start.offset();
    int end = (int) Math.clamp(b.size() - shift, 0, to);
    boolean sameOverlays = source.hasSameOverlays(target, shift);
    run.charge(8 + (to - from) / 32);
    int at = (int) Math.clamp(-shift, Math.max(0, from), Integer.MAX_VALUE);
    while (at < end) {
      int there = (int) (at + shift);
      int alike =
          sameOverlays
              ? Contents.alikeRun(a, at, b, there, end - at)
              : source.overlays().isEmpty() ? Contents.untouchedRun(a, at, end - at) : 0;
      if (alike > 0) {
        at += alike;
        continue;
      }
      int bytes = sizeOfValueAt(source, at, end);
      regions.supply().transfer(source, at, bytes);
      regions.supply().transfer(target, there, bytes);
      run.charge(4);
      Contents contents = run.machine().memory().contents();
      Object stored = contents.peek(a, at);
      Type type =
          bytes == 1
              ? Type.I8
              : stored instanceof Fragment part
                      && Uncertain.valueOf(part.value()) instanceof Pointer
                  ? Type.PTR
                  : new IntType(8 * bytes);
      Object expectedValue = contents.read(a, at, type);
      Object found = contents.read(b, there, type);
      Kind kind = compare(type, expectedValue, found);
      if (kind != null) {
        Pointer place = new Pointer(object, at);
        return new Difference(
            kind == Kind.VALUE ? Kind.MEMORY : kind,
            "memory at " + Descriptions.pointer(place),
            Descriptions.value(type, expectedValue),
            Descriptions.value(type, found),
            place);
      }
      at += bytes;
    }
    return null;
  }

  /** A pointer or a bounded float must be compared whole; anything else byte by byte. */
  private int sizeOfValueAt(Image image, int offset, int end) {
    Contents contents = run.machine().memory().contents();
    regions.supply().transfer(image, offset, 1);
    if (!(contents.peek(image.bytes(), offset) instanceof Fragment first)
        || first.index() != 0
        || first.width() % 8 != 0
        || first.value() instanceof Poison
        || first.value() instanceof Object[]
        || offset + first.width() / 8 > end
        || (Uncertain.valueOf(first.value()) instanceof Pointer
            && first.width() != run.machine().layout().pointerBits(0))) {
      return 1;
    }
    for (int i = 1; i < first.width() / 8; i++) {
      if (!new Fragment(first.value(), first.width(), i)
          .equals(contents.peek(image.bytes(), offset + i))) {
        return 1;
      }
    }
    return first.width() / 8;
  }
}
