package dev.assay.analysis;

import dev.assay.arith.WideInt;
import dev.assay.ir.Attachments;
import dev.assay.ir.MetadataNode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Type-based alias analysis: whether two {@code !tbaa} tags allow their accesses to overlap. */
public final class TypeTags {
  /** Type nodes can form a cycle in a malformed file. */
  private static final int MAX_DEPTH = 64;

  private TypeTags() {}

  public static boolean mayOverlap(
      Attachments.@Nullable TypeTag a, Attachments.@Nullable TypeTag b) {
    if (a == null
        || b == null
        || isSameTag(a, b)
        || !isStructPath(a.base())
        || !isStructPath(b.base())) {
      return true;
    }
    MetadataNode common = commonAncestor(a.access(), b.access());
    if (common == null || accessesWhole(a, common) || accessesWhole(b, common)) {
      return true;
    }
    OptionalLong aInB = offsetWithin(a, b.base());
    if (aInB.isPresent()) {
      return aInB.getAsLong() == b.offset();
    }
    OptionalLong bInA = offsetWithin(b, a.base());
    return bInA.isPresent() && bInA.getAsLong() == a.offset();
  }

  private static boolean isSameTag(Attachments.TypeTag a, Attachments.TypeTag b) {
    return a.offset() == b.offset() && a.base().isSameAs(b.base());
  }

  /** The newer format, whose type nodes start with their parent, is not understood. */
  private static boolean isStructPath(MetadataNode type) {
    return type.textAt(0) != null;
  }

  private static boolean accessesWhole(Attachments.TypeTag tag, MetadataNode type) {
    return tag.base().isSameAs(type) && tag.access().isSameAs(type);
  }

  /** Null for types of different roots, about which nothing is known. */
  private static @Nullable MetadataNode commonAncestor(MetadataNode a, MetadataNode b) {
    List<MetadataNode> aboveB = ancestors(b);
    for (MetadataNode candidate : ancestors(a)) {
      for (MetadataNode other : aboveB) {
        if (candidate.isSameAs(other)) {
          return candidate;
        }
      }
    }
    return null;
  }

  private static List<MetadataNode> ancestors(MetadataNode type) {
    List<MetadataNode> chain = new ArrayList<>();
    for (MetadataNode node = type;
        node != null && chain.size() < MAX_DEPTH;
        node = node.nodeAt(1)) {
      chain.add(node);
    }
    return chain;
  }

  /** Descends through the fields that hold an access, and gives its offset in a {@code wanted}. */
  private static OptionalLong offsetWithin(Attachments.TypeTag tag, MetadataNode wanted) {
    MetadataNode type = tag.base();
    long offset = tag.offset();
    for (int depth = 0; type != null && depth < MAX_DEPTH; depth++) {
      if (type.isSameAs(wanted)) {
        return OptionalLong.of(offset);
      }
      int field = 1;
      while (field + 3 < type.operands().size() && fieldOffset(type, field + 2) <= offset) {
        field += 2;
      }
      offset -= fieldOffset(type, field);
      type = type.nodeAt(field);
    }
    return OptionalLong.empty();
  }

  private static long fieldOffset(MetadataNode type, int field) {
    WideInt offset = type.intAt(field + 1);
    return offset == null ? 0 : offset.low();
  }
}
