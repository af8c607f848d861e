package dev.assay.validate.input;

/**
 * The form of an input object. Sizes are counted from its anchor, whose address stays as it grows.
 *
 * @param alignment the anchor has this alignment and no more
 * @param code whether it is a function rather than data
 */
public record Shape(int before, int after, int alignment, boolean code, boolean constant) {
  static final Shape ROOMY = new Shape(0, 256, 64, false, false);

  public int size() {
    return code ? 0 : before + after;
  }

  public Shape covering(int bytesBefore, int bytesAfter) {
    return new Shape(
        Math.max(before, bytesBefore), Math.max(after, bytesAfter), alignment, code, constant);
  }

  public Shape alignedTo(long wanted) {
    return new Shape(before, after, (int) Math.clamp(wanted, alignment, 4096), code, constant);
  }

  public Shape asCode() {
    return new Shape(before, after, alignment, true, false);
  }
}
