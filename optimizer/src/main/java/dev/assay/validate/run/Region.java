package dev.assay.validate.run;

import dev.assay.ir.ByteRange;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.validate.input.InputObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object that the world outside the function can reach, or could if its address escaped. */
final class Region implements Allocation.Backing {
  private final Regions regions;
  private final Allocation object;
  private List<Overlay> overlays = List.of();
  private boolean dirty;
  private boolean written;
  private int firstRead = Integer.MAX_VALUE;
  private int lastRead;

  Region(Regions regions, Allocation object) {
    this.regions = regions;
    this.object = object;
  }

  Allocation object() {
    return object;
  }

  @Nullable InputObject input() {
    return object.origin() instanceof InputObject input ? input : null;
  }

  /**
   * Whether it may differ from what the input, or the last write to all ambient memory, put there.
   */
  boolean isDirty() {
    return dirty;
  }

  boolean wasWritten() {
    return written;
  }

  void markDirty() {
    dirty = true;
    written = true;
  }

  /** False once it is dead, or a new lifetime has made it another object. */
  boolean isLive() {
    return !object.isDead()
        && (object.kind() == Allocation.Kind.GLOBAL || equals(object.backing()));
  }

  /** The content as it changes. */
  Image view() {
    return new Image(object, overlays);
  }

  Image snapshot() {
    return new Image(object.snapshot(), overlays);
  }

  /** Lets the overlay replace its range. */
  void cover(Overlay overlay) {
    Contents.forget(object, overlay.from(), overlay.to());
    List<Overlay> all = new ArrayList<>(List.of(overlay));
    for (Overlay old : overlays) {
      if (old.from() < overlay.from() || old.to() > overlay.to()) {
        all.add(old);
      }
    }
    overlays = all;
  }

  /** Gives a new object its content. */
  void start(Overlay overlay) {
    overlays = List.of(overlay);
  }

  /** The bytes that were read or written, as far as can still be told. */
  ByteRange extent() {
    int from = Math.min(firstRead, Contents.untouchedRun(object, 0, object.size()));
    int to = object.size();
    while (to > Math.max(from, lastRead) && Contents.isUntouched(object, to - 1)) {
      to--;
    }
    return new ByteRange(from, to);
  }

  @Override
  public void resume(Allocation resumed, boolean write) {
    resumed.permit(write);
    if (write) {
      markDirty();
    }
  }

  @Override
  public void supply(Allocation supplied, long offset, long size, @Nullable Type type) {
    firstRead = Math.min(firstRead, (int) offset);
    lastRead = Math.max(lastRead, (int) (offset + size));
    regions.supply().fill(view(), (int) offset, (int) size, type);
  }

  @Override
  public void exceeded(Allocation exceeded, long offset, long size) {
    InputObject input = input();
    if (input != null && !object.isDead()) {
      regions.growth().exceeded(input, offset - input.shape().before(), size);
    }
  }
}
