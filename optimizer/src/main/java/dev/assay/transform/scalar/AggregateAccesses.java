package dev.assay.transform.scalar;

import dev.assay.ir.ArrayType;
import dev.assay.ir.Builder;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;

/** Turns a load or store of a struct or array into one for each field. */
final class AggregateAccesses {
  private static final int MAX_FIELDS = 256;

  private AggregateAccesses() {}

  static boolean isSmall(Type type) {
    return countFields(type) <= MAX_FIELDS;
  }

  /** Goes down one level: a field that is an aggregate itself is split in the next round. */
  static void split(MemoryAccess access, DataLayout layout) {
    Builder builder = Builder.before(access);
    Type type = access.accessType();
    Value whole = type.elementCount() == 0 ? Constants.zero(type) : Constants.poison(type);
    for (int i = 0; i < type.elementCount(); i++) {
      long offset = layout.elementOffset(type, i);
      Value pointer = SlotRewriter.offset(builder, access.pointer(), offset);
      long alignment = SlotRewriter.alignmentAt(access.alignment(), offset);
      if (access instanceof Store store) {
        builder.store(builder.extractValue(store.value(), i), pointer, alignment);
      } else {
        whole =
            builder.insertValue(whole, builder.load(type.elementType(i), pointer, alignment), i);
      }
    }
    if (access instanceof Load) {
      access.replaceAndErase(whole);
    } else {
      access.erase();
    }
  }

  private static long countFields(Type type) {
    if (type instanceof ArrayType array) {
      return Math.min(array.length(), MAX_FIELDS + 1)
          * Math.clamp(countFields(array.element()), 1, MAX_FIELDS + 1);
    }
    return type instanceof StructType struct
        ? struct.fields().stream().mapToLong(AggregateAccesses::countFields).sum()
        : 1;
  }
}
