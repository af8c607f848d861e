package dev.assay.validate.input;

import dev.assay.arith.WideInt;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one object as the input gives them, at first or after an unknown callee wrote them.
 * A byte is fixed when either side first reads it. Offsets may be negative.
 */
public final class Layer {
  /** One byte of a stored datum that is not plain bits. */
  public record Part(Datum datum, int width, int index) {}

  private static final int PAGE_BITS = 6;

  private static final class Page {
    final byte[] bytes = new byte[1 << PAGE_BITS];
    @Nullable Part @Nullable [] parts;
    long fixed;
  }

  private final long key;
  private final Map<Long, Page> pages = new HashMap<>();

  private final @Nullable Layer captured;
  private @Nullable Page recent;
  private long recentNumber;

  /** It starts with the bytes of {@code captured}, which it never changes. */
  public Layer(long key, @Nullable Layer captured) {
    this.key = key;
    this.captured = captured;
  }

  public long key() {
    return key;
  }

  public boolean isFixed(long offset) {
    return (pageOf(offset).fixed >>> offset & 1) != 0;
  }

  /** Null for a plain byte. */
  public @Nullable Part partAt(long offset) {
    Page page = pageOf(offset);
    return page.parts == null ? null : page.parts[indexOf(offset)];
  }

  /** Whether all the parts of the datum that starts here lie in order. */
  public boolean holdsWhole(long offset) {
    Part first = partAt(offset);
    for (int i = 0; first != null && i < first.width() / 8; i++) {
      Part part = partAt(offset + i);
      if (part == null || part.index() != i || !part.datum().equals(first.datum())) {
        return false;
      }
    }
    return first != null;
  }

  /** A byte that is fixed and plain. */
  public byte byteAt(long offset) {
    return pageOf(offset).bytes[indexOf(offset)];
  }

  /** The offsets of the fixed bytes, in order. */
  public long[] fixedOffsets() {
    return pages.keySet().stream()
        .sorted()
        .flatMapToLong(page -> LongStream.range(page << PAGE_BITS, (page + 1) << PAGE_BITS))
        .filter(this::isFixed)
        .toArray();
  }

  /** Fixes the datum's bytes, apart from those that are fixed already. */
  public void put(long offset, Datum datum, int width, boolean bigEndian) {
    int count = Math.ceilDiv(width, 8);
    for (int i = 0; i < count; i++) {
      if (datum instanceof Datum.Bits(WideInt bits)) {
        int position = 8 * (bigEndian ? count - 1 - i : i);
        putByte(
            offset + i,
            (byte) (width <= Long.SIZE ? bits.low() >>> position : bits.lshr(position).low()));
      } else {
        putPart(offset + i, new Part(datum, width, i));
      }
    }
  }

  public void putByte(long offset, byte value) {
    Page page = claim(offset);
    if (page != null) {
      page.bytes[indexOf(offset)] = value;
    }
  }

  public void putPart(long offset, Part part) {
    Page page = claim(offset);
    if (page != null) {
      if (page.parts == null) {
        page.parts = new Part[page.bytes.length];
      }
      page.parts[indexOf(offset)] = part;
    }
  }

  private Page pageOf(long offset) {
    long number = offset >> PAGE_BITS;
    if (recent == null || recentNumber != number) {
      recent = pages.computeIfAbsent(number, this::newPage);
      recentNumber = number;
    }
    return recent;
  }

  private Page newPage(long number) {
    Page page = new Page();
    Page given = captured == null ? null : captured.pages.get(number);
    if (given != null) {
      System.arraycopy(given.bytes, 0, page.bytes, 0, page.bytes.length);
      page.parts = given.parts == null ? null : given.parts.clone();
      page.fixed = given.fixed;
    }
    return page;
  }

  private @Nullable Page claim(long offset) {
    Page page = pageOf(offset);
    if ((page.fixed >>> offset & 1) != 0) {
      return null;
    }
    page.fixed |= 1L << offset;
    return page;
  }

  private static int indexOf(long offset) {
    return (int) offset & ((1 << PAGE_BITS) - 1);
  }
}
