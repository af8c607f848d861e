package dev.assay.ir;

import dev.assay.arith.WideInt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The metadata attached to an instruction or global, with typed views of the kinds that carry
 * meaning. Immutable.
 */
public final class Attachments {
  public static final String DBG = "dbg";
  public static final String TBAA = "tbaa";
  public static final String PROF = "prof";
  public static final String RANGE = "range";
  public static final String NONNULL = "nonnull";
  public static final String NOUNDEF = "noundef";
  public static final String ALIGN = "align";
  public static final String DEREFERENCEABLE = "dereferenceable";
  public static final String DEREFERENCEABLE_OR_NULL = "dereferenceable_or_null";
  public static final String INVARIANT_LOAD = "invariant.load";
  public static final String LOOP = "llvm.loop";
  public static final Attachments NONE = new Attachments(List.of());

  private static final String BRANCH_WEIGHTS = "branch_weights";

  /** One attachment. The kind has no {@code !}. */
  public record Entry(String kind, MetadataNode node) {}

  /**
   * What {@code !tbaa} says: the access is of type {@code access}, at {@code offset} in a {@code
   * base}.
   */
  public record TypeTag(MetadataNode base, MetadataNode access, long offset) {}

  private final List<Entry> entries;

  private Attachments(List<Entry> entries) {
    this.entries = entries;
  }

  /** Only on a global may a kind occur twice. */
  public static Attachments of(List<Entry> entries) {
    return entries.isEmpty() ? NONE : new Attachments(List.copyOf(entries));
  }

  public List<Entry> entries() {
    return entries;
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  public boolean has(String kind) {
    return get(kind) != null;
  }

  public @Nullable MetadataNode get(String kind) {
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i).kind().equals(kind)) {
        return entries.get(i).node();
      }
    }
    return null;
  }

  /** These with {@code node} as the attachment of a kind, or with none of it if that is null. */
  public Attachments with(String kind, @Nullable MetadataNode node) {
    if (get(kind) == node) {
      return this;
    }
    List<Entry> changed = new ArrayList<>(entries);
    changed.removeIf(entry -> entry.kind().equals(kind));
    if (node != null) {
      changed.add(kind.equals(DBG) ? 0 : changed.size(), new Entry(kind, node));
    }
    return of(changed);
  }

  /** Those whose kind passes the test. */
  public Attachments filter(Predicate<String> keep) {
    return isEmpty() ? this : of(Lists.filter(entries, entry -> keep.test(entry.kind())));
  }

  public Attachments map(UnaryOperator<MetadataNode> mapping) {
    return isEmpty()
        ? this
        : of(
            entries.stream()
                .map(entry -> new Entry(entry.kind(), mapping.apply(entry.node())))
                .toList());
  }

  /** The ranges of {@code !range}, one of which holds the value; empty if there is none. */
  public List<IntRange> ranges() {
    MetadataNode node = get(RANGE);
    List<IntRange> ranges = new ArrayList<>();
    for (int i = 0; node != null && i < node.operands().size(); i += 2) {
      WideInt lower = node.intAt(i);
      WideInt upper = node.intAt(i + 1);
      if (lower != null && upper != null) {
        ranges.add(new IntRange(lower, upper));
      }
    }
    return ranges;
  }

  /** The number in {@code !align}, {@code !dereferenceable} or the like; 0 if there is none. */
  public long number(String kind) {
    MetadataNode node = get(kind);
    WideInt number = node == null ? null : node.intAt(0);
    return number == null ? 0 : number.low();
  }

  /** The weights in {@code !prof}, one for each successor; empty if there are none. */
  public List<Long> branchWeights() {
    MetadataNode node = get(PROF);
    if (node == null || !BRANCH_WEIGHTS.equals(node.textAt(0))) {
      return List.of();
    }
    List<Long> weights = new ArrayList<>();
    for (int i = 1; i < node.operands().size(); i++) {
      WideInt weight = node.intAt(i);
      if (weight != null) {
        weights.add(weight.low());
      }
    }
    return weights;
  }

  /**
   * These with new weights, scaled down to fit 32 bits if need be. No weights removes {@code
   * !prof}.
   */
  public Attachments withBranchWeights(List<Long> weights) {
    if (weights.isEmpty()) {
      return with(PROF, null);
    }
    int shift = Math.max(0, 32 - Long.numberOfLeadingZeros(Collections.max(weights)));
    List<Metadata> operands = new ArrayList<>();
    operands.add(new Metadata.Text(BRANCH_WEIGHTS));
    for (long weight : weights) {
      operands.add(new Metadata.OfValue(Constants.integer(Type.I32, weight >>> shift)));
    }
    return with(PROF, MetadataNode.tuple(operands));
  }

  /** The {@code !tbaa} tag, or null. The old scalar form is read as an access at offset 0. */
  public @Nullable TypeTag typeTag() {
    MetadataNode tag = get(TBAA);
    if (tag == null) {
      return null;
    }
    MetadataNode base = tag.nodeAt(0);
    MetadataNode access = tag.nodeAt(1);
    WideInt offset = tag.intAt(2);
    return base == null || access == null || offset == null
        ? new TypeTag(tag, tag, 0)
        : new TypeTag(base, access, offset.low());
  }
}
