package dev.assay.validate.run;

import dev.assay.runtime.Allocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of an object: its bytes, and the overlays behind the untouched ones, latest first.
 */
record Image(Allocation bytes, List<Overlay> overlays) {
  @Nullable Overlay overlayAt(long offset) {
    for (Overlay overlay : overlays) {
      if (overlay.covers(offset)) {
        return overlay;
      }
    }
    return null;
  }

  boolean hasSameOverlays(Image other, long shift) {
    boolean same = overlays.size() == other.overlays.size();
    for (int i = 0; same && i < overlays.size(); i++) {
      same = overlays.get(i).matches(other.overlays.get(i), shift);
    }
    return same;
  }
}
