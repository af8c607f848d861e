package dev.assay.ir;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The stream operations of the same names, for the short lists that IR is made of. Setting up a
 * stream costs several times more than going through a few operands, blocks or lanes.
 */
public final class Lists {
  /** In a longer list, equal elements are found by hashing. */
  private static final int MAX_COMPARED = 8;

  private Lists() {}

  public static <T> boolean anyMatch(List<T> list, Predicate<? super T> test) {
    for (int i = 0, size = list.size(); i < size; i++) {
      if (test.test(list.get(i))) {
        return true;
      }
    }
    return false;
  }

  public static <T> boolean noneMatch(List<T> list, Predicate<? super T> test) {
    return !anyMatch(list, test);
  }

  public static <T> boolean allMatch(List<T> list, Predicate<? super T> test) {
    for (int i = 0, size = list.size(); i < size; i++) {
      if (!test.test(list.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** The first element that passes a test, or null. */
  public static <T> @Nullable T find(List<T> list, Predicate<? super T> test) {
    for (int i = 0, size = list.size(); i < size; i++) {
      T element = list.get(i);
      if (test.test(element)) {
        return element;
      }
    }
    return null;
  }

  public static <T> int count(List<T> list, Predicate<? super T> test) {
    int count = 0;
    for (int i = 0, size = list.size(); i < size; i++) {
      count += test.test(list.get(i)) ? 1 : 0;
    }
    return count;
  }

  public static <T> List<T> filter(List<T> list, Predicate<? super T> test) {
    List<T> kept = new ArrayList<>();
    for (int i = 0, size = list.size(); i < size; i++) {
      T element = list.get(i);
      if (test.test(element)) {
        kept.add(element);
      }
    }
    return kept;
  }

  /** The elements of one class. */
  public static <T> List<T> only(Class<T> kind, List<? super T> list) {
    return map(filter(list, kind::isInstance), kind::cast);
  }

  public static <T, R> List<R> map(
      List<T> list, java.util.function.Function<? super T, ? extends R> change) {
    int size = list.size();
    List<R> changed = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      changed.add(change.apply(list.get(i)));
    }
    return changed;
  }

  /** The first of each set of equal elements. */
  public static <T> List<T> distinct(List<T> list) {
    if (list.size() > MAX_COMPARED) {
      return new ArrayList<>(new LinkedHashSet<>(list));
    }
    List<T> kept = new ArrayList<>(list.size());
    for (int i = 0; i < list.size(); i++) {
      if (!kept.contains(list.get(i))) {
        kept.add(list.get(i));
      }
    }
    return kept;
  }
}
