package dev.assay.validate.run;

import dev.assay.arith.WideInt;
import dev.assay.ir.Load;
import dev.assay.ir.SpecialType;
import dev.assay.ir.TargetType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.Fragment;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.validate.input.Cell.Place;
import dev.assay.validate.input.Cell.Role;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.Demand;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Keys;
import dev.assay.validate.input.Layer;
import dev.assay.validate.input.Terrain;
import dev.assay.validate.input.World;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the input's data into one machine's values, and into the bytes of its objects as they are
 * read.
 */
final class Supply {
  /** Beyond this many bytes, what is only copied is noise that no mutation aims at. */
  private static final int MAX_DRAWN_COPY = 128;

  private final Run run;
  private final Regions regions;
  private final World world;
  private final Machine machine;
  private final Geometry geometry;

  Supply(Run run, Regions regions) {
    this.run = run;
    this.regions = regions;
    this.world = run.world();
    this.machine = run.machine();
    this.geometry = machine.geometry();
  }

  /** An argument or a result, of any type. */
  Object value(long key, Role role, Object owner, Demand demand) {
    if (!Geometry.isComposite(demand.type())) {
      return scalar(key, new Place(role, owner, 0), demand);
    }
    int[] count = {0};
    return Geometry.map(
        demand.type(),
        geometry.zero(demand.type()),
        (type, _) ->
            scalar(
                Keys.element(key, count[0]),
                new Place(role, owner, count[0]++),
                demand.about(type)));
  }

  private Object scalar(long key, Place place, Demand demand) {
    Type type = demand.type();
    if (type instanceof SpecialType || type instanceof TargetType) {
      return geometry.zero(type);
    }
    return materialize(
        world.answer(key, place, demand, run.trace().returnableBy(place.owner())), type);
  }

  Object materialize(Datum datum, Type type) {
    return switch (datum) {
      case Datum.Bits(WideInt bits) -> Values.of(bits);
      case Datum.Poisoned _ -> new Poison(null, "poison in the input");
      case Datum.Undefined _ -> geometry.undef(type, null);
      case Datum.Into(long key, long offset) -> {
        InputObject object = world.object(key);
        Allocation allocation = regions.of(object).object();
        yield new Pointer(allocation, object.anchor() - allocation.base() + offset);
      }
      case Datum.Beside(long key, long offset) ->
          Pointer.without(world.object(key).anchor() + offset);
      case Datum.Escaped(int ordinal, long offset) -> run.trace().escaped(ordinal).plus(offset);
      case Datum.Address(long address) -> Pointer.without(address);
      case Datum.Symbol(String name, long offset) -> regions.symbol(name).plus(offset);
    };
  }

  /** Writes the untouched bytes of a range that is about to be read as the type, or only copied. */
  void fill(Image image, int offset, int size, @Nullable Type type) {
    if (image.overlays().isEmpty()) {
      return;
    }
    run.charge(8 + size);
    if (type != null) {
      Terrain terrain = world.terrain();
      Demand demand =
          machine.current() instanceof Load load && load.type().equals(type)
              ? terrain.demandOf(load)
              : Demand.plain(type, machine.current());
      // What only the target reads need not keep the target's promises.
      draw(
          image,
          offset,
          run.isSource() ? demand : Demand.any(type, demand.site(), terrain.isWild()));
    } else if (size <= MAX_DRAWN_COPY) {
      drawWords(image, offset, size);
    }
    transfer(image, offset, size);
  }

  private void drawWords(Image image, int offset, int size) {
    int word = geometry.bits(Type.PTR) / 8;
    for (int done = 0; done < size; ) {
      int left = size - done;
      boolean pointer =
          world.input().style().copiesPointers()
              && left >= word
              && machine.memory().contents().isWord(offset + done, word);
      Type type = pointer ? Type.PTR : left >= 4 && size % 4 == 0 ? Type.I32 : Type.I8;
      draw(image, offset + done, Demand.plain(type, null));
      done += geometry.bits(type) / 8;
    }
  }

  private void draw(Image image, int offset, Demand demand) {
    Type type = demand.type();
    if (Geometry.isComposite(type)) {
      boolean packed = type instanceof VectorType && geometry.bits(type.scalar()) % 8 != 0;
      for (int i = 0; !packed && i < geometry.count(type); i++) {
        draw(image, offset + (int) geometry.offsetOf(type, i), demand.about(type.elementType(i)));
      }
      return;
    }
    Overlay overlay = image.overlayAt(offset);
    if (overlay == null
        || type instanceof SpecialType
        || type instanceof TargetType
        || !Contents.isUntouched(image.bytes(), offset)) {
      return;
    }
    long position = offset - overlay.anchor();
    Layer layer = overlay.layer();
    if (!layer.isFixed(position)) {
      Datum datum =
          world.draw(
              Keys.child(layer.key(), position),
              new Place(Role.MEMORY, overlay.label(), position),
              demand,
              overlay.label() instanceof Regions.Rewritten rewritten
                  ? run.trace().returnableBy(rewritten.cause())
                  : List.of());
      layer.put(position, datum, geometry.bits(type), geometry.layout().isBigEndian());
    }
  }

  /** Copies from the overlays, where a byte that nothing has fixed yet becomes noise. */
  void transfer(Image image, int offset, int size) {
    Allocation object = image.bytes();
    Layer.Part previous = null;
    Object value = Values.VOID;
    for (int at = offset; at < offset + size; at++) {
      Overlay overlay = Contents.isUntouched(object, at) ? image.overlayAt(at) : null;
      if (overlay == null) {
        continue;
      }
      Layer layer = overlay.layer();
      long position = at - overlay.anchor();
      if (!layer.isFixed(position)) {
        layer.putByte(position, world.noise(layer, position));
      }
      Layer.Part part = layer.partAt(position);
      if (part == null) {
        Contents.supplyByte(object, at, layer.byteAt(position));
        continue;
      }
      if (previous == null
          || !previous.datum().equals(part.datum())
          || previous.width() != part.width()) {
        value = materialize(part.datum(), Type.I8);
      }
      previous = part;
      Contents contents = machine.memory().contents();
      int bytes = part.width() / 8;
      if (value instanceof Pointer pointer
          && part.index() == 0
          && contents.isWord(at, bytes)
          && at + bytes <= overlay.to()
          && Contents.untouchedRun(object, at, bytes) == bytes
          && layer.holdsWhole(position)) {
        object.writePointer(at, bytes, pointer);
      } else {
        contents.poke(
            object,
            at,
            value instanceof Uncertain ? null : new Fragment(value, part.width(), part.index()));
      }
    }
  }
}
