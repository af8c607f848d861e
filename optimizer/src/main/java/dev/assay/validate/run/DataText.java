package dev.assay.validate.run;

import dev.assay.ir.ArrayType;
import dev.assay.ir.DataLayout;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrModule;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.semantics.ValueText;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Layer;
import dev.assay.validate.input.Shape;
import dev.assay.validate.input.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Spells the data of one input as IR, with a global for each of its objects. */
final class DataText {
  private final Run source;
  private final World world;
  private final IrModule module;
  private final StringBuilder globals = new StringBuilder();
  private final Set<GlobalValue> mentioned = new LinkedHashSet<>();
  private final Map<Allocation, String> slots = new HashMap<>();
  private int constants;

  DataText(Run source, IrModule module) {
    this.source = source;
    this.world = source.world();
    this.module = module;
  }

  /** The definitions that the text so far needs. */
  String globals() {
    return globals.toString();
  }

  /** The module's globals that the text so far names. */
  Set<GlobalValue> mentioned() {
    return mentioned;
  }

  static String nameOf(InputObject object) {
    return "@assay." + object;
  }

  String mention(GlobalValue global) {
    mentioned.add(global);
    return global.reference();
  }

  /**
   * Defines a data object. Where its anchor could not be aligned otherwise, it begins a little
   * early.
   */
  void define(InputObject object) {
    Shape shape = object.shape();
    globals
        .append(nameOf(object))
        .append(shape.constant() ? " = constant " : " = global ")
        .append(bytes(world.layer(object.key()), -lead(object), shape.after()))
        .append(", align ")
        .append(shape.alignment())
        .append('\n');
  }

  static long sizeOf(InputObject object) {
    return lead(object) + object.shape().after();
  }

  private static long lead(InputObject object) {
    return DataLayout.alignUp(object.shape().before(), object.shape().alignment());
  }

  /** With its type. The value is one of the run's. */
  String typed(Type type, Object value) {
    if (value instanceof Object[] elements) {
      String parts =
          IntStream.range(0, elements.length)
              .mapToObj(i -> typed(type.elementType(i), elements[i]))
              .collect(Collectors.joining(", "));
      return type
          + " "
          + switch (type) {
            case VectorType vector ->
                vector.scalable()
                    ? "splat (" + typed(vector.element(), elements[0]) + ")"
                    : "<" + parts + ">";
            case ArrayType _ -> "[" + parts + "]";
            default ->
                type instanceof StructType struct && struct.isPacked()
                    ? "<{ " + parts + " }>"
                    : "{ " + parts + " }";
          };
    }
    return type
        + " "
        + (value instanceof Pointer pointer ? pointer(pointer) : ValueText.ofScalar(type, value));
  }

  /** The global in which the stubs keep the start of a local that they were given. */
  String slotOf(Allocation local) {
    return slots.computeIfAbsent(
        local,
        _ -> {
          String name = "@assay.kept" + slots.size();
          globals.append(name + " = global ptr null\n");
          return name;
        });
  }

  boolean hasSlot(Allocation local) {
    return slots.containsKey(local);
  }

  /** Instructions that give a pointer into a kept local this name. */
  String fetch(Pointer local, String name) {
    return "  %s.start = load ptr, ptr %s\n  %s = getelementptr i8, ptr %s.start, i64 %s\n"
        .formatted(name, slotOf(local.object()), name, name, Long.toString(local.offset()));
  }

  /** Null unless the pointer is into an input object or a global. */
  @Nullable String place(Pointer pointer) {
    return pointer.object().origin() instanceof InputObject
            || pointer.object().origin() instanceof GlobalValue
        ? pointer(pointer)
        : null;
  }

  private String pointer(Pointer pointer) {
    return pointer(
        switch (pointer.object().origin()) {
          case InputObject object ->
              new Datum.Into(object.key(), pointer.address() - object.anchor());
          case GlobalValue global -> new Datum.Symbol(global.name(), pointer.offset());
          case null, default ->
              world.objects().stream()
                  .filter(
                      object ->
                          Math.abs(pointer.address() - object.anchor()) < world.terrain().reach())
                  .findFirst()
                  .<Datum>map(
                      object -> new Datum.Beside(object.key(), pointer.address() - object.anchor()))
                  .orElse(new Datum.Address(pointer.address()));
        });
  }

  private String pointer(Datum datum) {
    return switch (datum) {
      case Datum.Into(long key, long offset) ->
          moved(
              nameOf(world.object(key)),
              world.object(key).shape().code() ? offset : lead(world.object(key)) + offset);
      case Datum.Beside(long key, long offset) ->
          "getelementptr (i8, ptr null, i64 ptrtoint (ptr "
              + pointer(new Datum.Into(key, offset))
              + " to i64))";
      case Datum.Symbol(String name, long offset) ->
          module.global(name) == null
              ? "null"
              : moved(mention(Objects.requireNonNull(module.global(name))), offset);
      // No constant can name a local, so that is stored afterwards.
      case Datum.Escaped escaped -> Objects.requireNonNullElse(place(pointerOf(escaped)), "null");
      case Datum.Address(long address) -> moved("null", address);
      case Datum.Bits _, Datum.Poisoned _, Datum.Undefined _ ->
          throw new IllegalArgumentException("not a pointer: " + datum);
    };
  }

  private Pointer pointerOf(Datum.Escaped escaped) {
    return source.trace().escaped(escaped.ordinal()).plus(escaped.offset());
  }

  private static String moved(String base, long offset) {
    return offset == 0 ? base : "getelementptr (i8, ptr " + base + ", i64 " + offset + ")";
  }

  /**
   * Instructions that write the bytes of the layer that were read, with offset 0 at {@code anchor}.
   */
  String copy(Layer layer, String anchor) {
    StringBuilder code = new StringBuilder();
    long[] offsets = layer.fixedOffsets();
    for (int start = 0, end = 1; start < offsets.length; start = end++) {
      while (end < offsets.length && offsets[end] == offsets[end - 1] + 1) {
        end++;
      }
      String name = "assay.bytes" + ++constants;
      String content = bytes(layer, offsets[start], offsets[end - 1] + 1);
      globals.append("@" + name + " = constant " + content + "\n");
      code.append(
              "  %"
                  + name
                  + " = getelementptr i8, ptr "
                  + anchor
                  + ", i64 "
                  + offsets[start]
                  + "\n")
          .append(memcpy("%" + name, "@" + name, end - start));
    }
    for (long offset : offsets) {
      Layer.Part part = layer.partAt(offset);
      if (part != null
          && part.datum() instanceof Datum.Escaped escaped
          && layer.holdsWhole(offset)
          && hasSlot(pointerOf(escaped).object())) {
        String name = "%assay.local" + ++constants;
        code.append(fetch(pointerOf(escaped), name))
            .append("  " + name + ".place = getelementptr i8, ptr " + anchor + ", i64 " + offset)
            .append("\n  store ptr " + name + ", ptr " + name + ".place, align 1\n");
      }
    }
    return code.toString();
  }

  static String memcpy(String to, String from, long size) {
    return "  call void @llvm.memcpy.p0.p0.i64(ptr "
        + to
        + ", ptr "
        + from
        + ", i64 "
        + size
        + ", i1 false)\n";
  }

  /** A packed struct, with zeros where nothing was read. */
  private String bytes(Layer layer, long from, long to) {
    List<String> types = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (long at = from; at < to; ) {
      Layer.Part part = layer.partAt(at);
      long start = at++;
      String value;
      if (part != null && part.datum() instanceof Datum.Poisoned) {
        types.add("i8");
        value = "poison";
      } else if (part != null
          && (part.datum() instanceof Datum.Undefined
              || !layer.holdsWhole(start)
              || start + part.width() / 8 > to)) {
        types.add("i8");
        value = "undef";
      } else if (part != null) {
        at = start + part.width() / 8;
        types.add("ptr");
        value = pointer(part.datum());
      } else {
        boolean fixed = layer.isFixed(start);
        while (at < to && layer.isFixed(at) == fixed && layer.partAt(at) == null) {
          at++;
        }
        types.add("[" + (at - start) + " x i8]");
        value =
            !fixed
                ? "zeroinitializer"
                : LongStream.range(start, at)
                    .mapToObj(i -> "\\%02X".formatted(layer.byteAt(i)))
                    .collect(Collectors.joining("", "c\"", "\""));
      }
      values.add(types.getLast() + " " + value);
    }
    return "<{ " + String.join(", ", types) + " }> <{ " + String.join(", ", values) + " }>";
  }
}
