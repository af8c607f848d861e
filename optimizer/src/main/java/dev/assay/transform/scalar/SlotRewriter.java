package dev.assay.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.MemoryIntrinsic;
import dev.assay.arith.Flags;
import dev.assay.ir.Alloca;
import dev.assay.ir.ArrayType;
import dev.assay.ir.Attachments;
import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Builder;
import dev.assay.ir.Call;
import dev.assay.ir.Constants;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.edit.AllocaPromotion;
import java.util.List;
import java.util.TreeMap;

/** Replaces a stack slot by one for each partition. Those that have a type are then promotable. */
final class SlotRewriter {
  private final Alloca original;

  private final TreeMap<Long, Part> parts = new TreeMap<>();

  private record Part(Partition range, Alloca slot) {
    Type type() {
      return slot.allocatedType();
    }

    /** Where the bytes that it shares with a slice begin. */
    long from(Slice slice) {
      return Math.max(slice.begin(), range.begin());
    }

    long overlap(Slice slice) {
      return Math.min(slice.end(), range.end()) - from(slice);
    }
  }

  SlotRewriter(Alloca original, List<Partition> partitions) {
    this.original = original;
    for (Partition range : partitions) {
      Type type = range.type() != null ? range.type() : new ArrayType(Type.I8, range.size());
      Alloca slot =
          new Alloca(
              type,
              Constants.i32(1),
              alignmentAt(original.alignment(), range.begin()),
              original.addressSpace());
      Builder.before(original)
          .named(original.name().isEmpty() ? "" : original.name() + ".sroa." + range.begin())
          .insert(slot);
      parts.put(range.begin(), new Part(range, slot));
      DebugFragments.declare(original, slot, range);
    }
  }

  /** A pointer into an object that is known to extend that far. */
  static Value offset(Builder builder, Value pointer, long bytes) {
    return bytes == 0
        ? pointer
        : builder.offset(
            pointer,
            Constants.integer(builder.layout().indexType(pointer.type()), bytes),
            Flags.INBOUNDS | Flags.NUSW | Flags.NUW);
  }

  static long alignmentAt(long alignment, long offset) {
    return Long.lowestOneBit(alignment | offset);
  }

  void rewrite(SlotUses uses) {
    uses.slices().stream().filter(slice -> slice.user().isAttached()).forEach(this::rewrite);
    for (Call marker : uses.lifetimeMarkers()) {
      for (Part part : parts.values()) {
        Builder.before(marker).insert(marker.copy()).replaceOperand(original, part.slot());
      }
      marker.erase();
    }
    uses.addresses().reversed().forEach(Instruction::erase);
    original.debugUsers().stream()
        .filter(AllocaPromotion::declaresContents)
        .forEach(DebugRecord::erase);
    original.erase();
  }

  private void rewrite(Slice slice) {
    Long first = parts.floorKey(slice.begin());
    List<Part> touched =
        parts.subMap(first == null ? 0 : first, true, slice.end(), false).values().stream()
            .filter(part -> part.overlap(slice) > 0)
            .toList();
    Instruction user = slice.user();
    Builder builder = Builder.before(user);
    if (touched.size() == 1
        && touched.getFirst().range().staysInMemory()
        && touched.getFirst().overlap(slice) == slice.size()) {
      redirect(builder, slice, touched.getFirst());
      return;
    }
    if (user instanceof Load load) {
      load.replaceAllUsesWith(
          touched.isEmpty() ? Constants.zero(load.type()) : read(builder, slice, touched));
    } else if (user instanceof Store store) {
      touched.forEach(part -> write(builder, slice, store.value(), part));
    } else {
      touched.forEach(part -> transfer(builder, slice, part));
    }
    user.erase();
  }

  private void redirect(Builder builder, Slice slice, Part part) {
    long inner = slice.begin() - part.range().begin();
    long alignment = alignmentAt(part.slot().alignment(), inner);
    slice.use().set(offset(builder, part.slot(), inner));
    if (slice.user() instanceof MemoryAccess access) {
      access.setAlignment(Math.min(access.alignment(), alignment));
    } else {
      describePointer((Call) slice.user(), slice.use().index(), alignment);
    }
  }

  private Value read(Builder builder, Slice slice, List<Part> touched) {
    Punning punning = new Punning(builder);
    Value whole = Constants.zero(Punning.integer(slice.size()));
    for (Part part : touched) {
      Value held = builder.load(part.type(), part.slot(), part.slot().alignment());
      Value piece =
          punning.extract(held, part.from(slice) - part.range().begin(), part.overlap(slice));
      whole =
          touched.size() == 1
              ? piece
              : punning.merge(whole, piece, part.from(slice) - slice.begin());
    }
    return punning.convert(whole, requireNonNull(slice.type()));
  }

  private void write(Builder builder, Slice slice, Value value, Part part) {
    Punning punning = new Punning(builder);
    Value piece = punning.extract(value, part.from(slice) - slice.begin(), part.overlap(slice));
    if (part.overlap(slice) < part.range().size()) {
      Value held = builder.load(part.type(), part.slot(), part.slot().alignment());
      piece = punning.insertLanes(held, piece, slice.begin() - part.range().begin());
    }
    builder.store(punning.convert(piece, part.type()), part.slot(), part.slot().alignment());
  }

  /**
   * Does for one part what a {@code memcpy}, {@code memmove} or {@code memset} did for the slice.
   */
  private void transfer(Builder builder, Slice slice, Part part) {
    MemoryIntrinsic transfer = requireNonNull(MemoryIntrinsic.of(slice.user()));
    int otherSide = 1 - slice.use().index();
    long skipped = part.from(slice) - slice.begin();
    Value other =
        transfer.isFill()
            ? transfer.source()
            : offset(builder, transfer.call().argument(otherSide), skipped);
    long otherAlignment = alignmentAt(transfer.alignment(otherSide), skipped);
    Alloca slot = part.slot();
    if (part.range().staysInMemory()) {
      long inner = part.from(slice) - part.range().begin();
      Value own = offset(builder, slot, inner);
      Call copy = (Call) builder.insert(transfer.call().copy());
      copy.setOperand(slice.use().index(), own);
      copy.setOperand(otherSide, other);
      copy.setOperand(2, Constants.integer(copy.argument(2).type(), part.overlap(slice)));
      copy.setMetadata(copy.metadata().filter(Attachments.DBG::equals));
      describePointer(copy, slice.use().index(), alignmentAt(slot.alignment(), inner));
      if (!transfer.isFill()) {
        describePointer(copy, otherSide, otherAlignment);
      }
    } else if (slice.writes()) {
      Value value =
          transfer.isFill()
              ? new Punning(builder).repeat(other, part.type())
              : builder.load(part.type(), other, otherAlignment);
      builder.store(value, slot, slot.alignment());
    } else {
      builder.store(builder.load(part.type(), slot, slot.alignment()), other, otherAlignment);
    }
  }

  private static void describePointer(Call call, int argument, long alignment) {
    call.setAttributes(
        call.attributes()
            .withParameter(
                argument,
                AttributeSet.of(List.of(new Attribute.Numeric(AttributeKind.ALIGN, alignment)))));
  }
}
