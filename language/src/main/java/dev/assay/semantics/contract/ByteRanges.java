package dev.assay.semantics.contract;

import dev.assay.ir.ByteRange;
import java.util.ArrayList;
import java.util.List;

/** Sets of bytes as short lists of ranges. */
final class ByteRanges {
  private ByteRanges() {}

  static List<ByteRange> subtract(List<ByteRange> ranges, long start, long end) {
    List<ByteRange> rest = new ArrayList<>();
    for (ByteRange range : ranges) {
      if (range.start() < start) {
        rest.add(new ByteRange(range.start(), Math.min(range.end(), start)));
      }
      if (range.end() > end) {
        rest.add(new ByteRange(Math.max(range.start(), end), range.end()));
      }
    }
    return rest;
  }

  static boolean overlap(List<ByteRange> ranges, long start, long end) {
    return ranges.stream().anyMatch(range -> range.start() < end && start < range.end());
  }
}
