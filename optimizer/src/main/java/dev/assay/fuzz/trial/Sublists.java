package dev.assay.fuzz.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The ways to shorten a list by one cut. */
final class Sublists {
  private Sublists() {}

  /** The list without one half, then without one quarter, and so on. None is empty. */
  static <T> List<List<T>> shorter(List<T> list) {
    List<List<T>> shorter = new ArrayList<>();
    for (int cut = list.size() / 2; cut > 0; cut /= 2) {
      for (int end = list.size(); end > 0; end -= cut) {
        shorter.add(
            Stream.concat(
                    list.subList(0, Math.max(0, end - cut)).stream(),
                    list.subList(end, list.size()).stream())
                .toList());
      }
    }
    return shorter;
  }
}
