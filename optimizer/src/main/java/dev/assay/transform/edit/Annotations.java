package dev.assay.transform.edit;

import static java.util.Objects.requireNonNull;

import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.CallSite;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import java.util.List;
import java.util.Set;

/**
 * Drops the flags, attributes and metadata that stop being true when an instruction moves or
 * merges.
 */
public final class Annotations {
  /** The metadata whose violation gives poison, and so is harmless while the result is unused. */
  private static final Set<String> POISON_METADATA =
      Set.of(Attachments.RANGE, Attachments.NONNULL, Attachments.ALIGN, "nofpclass");

  private static final Set<String> HARMLESS_METADATA =
      Set.of(Attachments.DBG, Attachments.PROF, "annotation", "fpmath", "unpredictable");

  private static final Set<AttributeKind> TRAPPING_ATTRIBUTES =
      Set.of(
          AttributeKind.NOUNDEF,
          AttributeKind.DEREFERENCEABLE,
          AttributeKind.DEREFERENCEABLE_OR_NULL);

  private Annotations() {}

  /** For an instruction that will run where it did not: drops all that can make it undefined. */
  public static void dropForSpeculation(Instruction instruction) {
    setMetadata(
        instruction,
        instruction
            .metadata()
            .filter(kind -> POISON_METADATA.contains(kind) || HARMLESS_METADATA.contains(kind)));
    if (instruction instanceof CallSite call) {
      Attributes old = call.attributes();
      List<AttributeSet> parameters =
          Lists.map(old.parameters(), set -> without(set, TRAPPING_ATTRIBUTES));
      setAttributes(
          call,
          new Attributes(old.function(), without(old.result(), TRAPPING_ATTRIBUTES), parameters));
    }
  }

  /** Moves an instruction to where it may run although it did not before. */
  public static void speculateBefore(Instruction instruction, Instruction anchor) {
    dropForSpeculation(instruction);
    instruction.insertBefore(anchor);
  }

  /**
   * For an instruction that will stand for another of the same operation too: keeps what both have.
   * Its location stays.
   */
  public static void intersect(Instruction kept, Instruction other) {
    keepFlags(kept, other.flags());
    setMetadata(
        kept,
        kept.metadata()
            .filter(
                kind ->
                    kind.equals(Attachments.DBG)
                        || requireNonNull(kept.metadata(kind)).isSameAs(other.metadata(kind))));
  }

  /** Clears the flags that are not in {@code mask}. */
  public static void keepFlags(Instruction instruction, int mask) {
    if ((instruction.flags() & ~mask) != 0) {
      instruction.setFlags(instruction.flags() & mask);
    }
  }

  private static AttributeSet without(AttributeSet set, Set<AttributeKind> kinds) {
    return set.filter(attribute -> !kinds.contains(attribute.kind()));
  }

  private static void setMetadata(Instruction instruction, Attachments subset) {
    if (subset.entries().size() != instruction.metadata().entries().size()) {
      instruction.setMetadata(subset);
    }
  }

  private static void setAttributes(CallSite call, Attributes attributes) {
    if (!attributes.equals(call.attributes())) {
      call.setAttributes(attributes);
    }
  }
}
