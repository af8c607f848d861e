package dev.assay.validate.run;

import dev.assay.validate.input.Layer;

/**
 * A range of an object whose untouched bytes come from a layer of the input.
 *
 * @param anchor the offset in the object of the layer's offset 0
 * @param label names the layer in reports
 */
record Overlay(int from, int to, Layer layer, long anchor, Object label) {
  boolean covers(long offset) {
    return from <= offset && offset < to;
  }

  /**
   * Whether the other gives the same bytes in an object where everything lies {@code shift} further
   * on.
   */
  boolean matches(Overlay other, long shift) {
    return layer == other.layer
        && anchor + shift == other.anchor
        && from + shift == other.from
        && to + shift == other.to;
  }
}
