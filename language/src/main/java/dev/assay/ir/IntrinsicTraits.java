package dev.assay.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Turns the trait words of an {@link Intrinsic} into function attributes.
 *
 * <p>{@code plain} is {@code nocallback nofree nosync willreturn}; {@code pure} is also
 * speculatable and free of memory effects; {@code total} is {@code nocreateundeforpoison}. A memory
 * mode and locations limit the effects. All are {@code nounwind} but those marked {@code throws}.
 * Any other word is an attribute's keyword.
 */
final class IntrinsicTraits {
  private IntrinsicTraits() {}

  static AttributeSet attributes(String traits) {
    Set<AttributeKind> flags = EnumSet.of(AttributeKind.NOUNWIND);
    MemoryEffects modes = MemoryEffects.UNKNOWN;
    MemoryEffects locations = MemoryEffects.NONE;
    for (String word : traits.replace("pure", "plain none speculatable").split(" ", -1)) {
      String name = word.toUpperCase(Locale.ROOT);
      switch (word) {
        case "", "commutative" -> {}
        case "plain" ->
            Collections.addAll(
                flags,
                AttributeKind.NOCALLBACK,
                AttributeKind.NOFREE,
                AttributeKind.NOSYNC,
                AttributeKind.WILLRETURN);
        case "total" -> flags.add(AttributeKind.NOCREATEUNDEFORPOISON);
        case "throws" -> flags.remove(AttributeKind.NOUNWIND);
        case "none", "read", "write" ->
            modes = MemoryEffects.everywhere(MemoryEffects.Mode.valueOf(name));
        case "argmem", "inaccessiblemem" ->
            locations =
                locations.with(MemoryEffects.Location.valueOf(name), MemoryEffects.Mode.READWRITE);
        default -> flags.add(AttributeKind.valueOf(name));
      }
    }
    List<Attribute> attributes = new ArrayList<>();
    for (AttributeKind flag : flags) {
      attributes.add(new Attribute.Flag(flag));
    }
    MemoryEffects effects = locations.isNone() ? modes : modes.intersect(locations);
    if (effects.bits() != MemoryEffects.UNKNOWN.bits()) {
      attributes.add(new Attribute.Memory(effects));
    }
    return AttributeSet.of(attributes);
  }
}
