package dev.assay.ir;

/** Where the fields of a struct lie, in bytes. */
public final class StructLayout {
  private final long[] offsets;
  private final long size;
  private final long alignment;

  StructLayout(StructType struct, DataLayout layout) {
    offsets = new long[struct.fields().size()];
    long end = 0;
    long strictest = 1;
    for (int i = 0; i < offsets.length; i++) {
      Type field = struct.fields().get(i);
      long fieldAlignment = struct.isPacked() ? 1 : layout.abiAlignment(field);
      offsets[i] = DataLayout.alignUp(end, fieldAlignment);
      end = offsets[i] + layout.allocSize(field);
      strictest = Math.max(strictest, fieldAlignment);
    }
    size = DataLayout.alignUp(end, strictest);
    alignment = strictest;
  }

  public long offset(int field) {
    return offsets[field];
  }

  /** With padding at the end. */
  public long size() {
    return size;
  }

  /** That of the strictest field. */
  public long alignment() {
    return alignment;
  }

  /** The last field that starts at or before {@code offset}, or -1. */
  public int fieldAt(long offset) {
    int low = 0;
    int high = offsets.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (offsets[middle] <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
