package dev.assay.specialize;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Long}, an array or a value record, which is allocated only where it escapes. It has no
 * identity.
 */
public record Virtual(Class<?> type, List<Term> parts) implements Term {
  static Virtual box(Term bits) {
    return new Virtual(Long.class, List.of(bits));
  }

  public Class<?> partType(int index) {
    return type == Long.class
        ? long.class
        : Term.computed(
            type.isArray()
                ? type.getComponentType()
                : ClassCode.of(type).components().get(index).type());
  }

  /** The other term with its parts apart, if they correspond to these one by one. */
  public @Nullable Virtual matching(Term other) {
    return other.opened() instanceof Virtual virtual
            && virtual.type == type
            && virtual.parts.size() == parts.size()
        ? virtual
        : null;
  }

  /** The same kind of object, with each part made from its index. */
  public Virtual withParts(IntFunction<Term> part) {
    Term[] made = new Term[parts.size()];
    Arrays.setAll(made, part);
    return new Virtual(type, Arrays.asList(made));
  }
}
