package dev.assay.specialize;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a path has already computed or tested, newest first, so that it need not do so again. Paths
 * that fork share the older part.
 */
final class Facts {
  static final Facts NONE = new Facts(List.of(), Known.NULL, null);

  /** Looking further back costs more time than it saves. */
  private static final int REACH = 48;

  private final List<Object> question;
  private final int hash;
  private final Term answer;
  private final @Nullable Facts older;
  private final int count;

  private Facts(List<Object> question, Term answer, @Nullable Facts older) {
    this.question = question;
    this.hash = question.hashCode();
    this.answer = answer;
    this.older = older;
    this.count = older == null ? 0 : older.count + 1;
  }

  /** {@code what} names the operation, field or test. */
  static List<Object> question(Object what, List<Term> operands) {
    return List.of(what, operands.getFirst(), operands.getLast());
  }

  Facts with(List<Object> asked, Term given) {
    return new Facts(asked, given, this);
  }

  @Nullable Term answer(List<Object> asked) {
    int wanted = asked.hashCode();
    for (Facts facts = this; facts != null && facts.count > count - REACH; facts = facts.older) {
      if (facts.hash == wanted && facts.question.equals(asked)) {
        return facts.answer;
      }
    }
    return null;
  }

  Facts sharedWith(Facts other) {
    Facts a = this;
    Facts b = other;
    while (!a.equals(b)) {
      if (a.count >= b.count) {
        a = Objects.requireNonNull(a.older);
      } else {
        b = Objects.requireNonNull(b.older);
      }
    }
    return a;
  }
}
