package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * Copying and filling bytes. These serve only where no object supplies its bytes on demand, which
 * is outside strict runs.
 */
final class CopyNodes {
  /** Up to this many bytes are moved a word at a time, without a call. */
  static final int MAX_INLINE = 64;

  private CopyNodes() {}

  private static boolean overlap(Allocation to, long at, Allocation from, long start, long size) {
    return to == from && at != start && Math.abs(at - start) < size;
  }

  /**
   * A small {@code memcpy}, or a store of what a load gave, which keeps padding and pointers fast.
   */
  static final class SmallCopy extends FastNode {
    private final Contents contents;
    private final Place target;
    private final Place source;
    private final boolean mayOverlap;
    private final Speculation plain = new Speculation();

    SmallCopy(Contents contents, Place target, Place source, boolean mayOverlap) {
      this.contents = contents;
      this.target = target;
      this.source = source;
      this.mayOverlap = mayOverlap;
    }

    @Override
    @ExplodeLoop
    public void run(VirtualFrame frame, int slot) {
      Pointer sourceOrigin = source.origin.read(frame);
      long start = source.offset(frame, sourceOrigin);
      Pointer targetOrigin = target.origin.read(frame);
      long at = target.offset(frame, targetOrigin);
      Allocation from = sourceOrigin.object();
      Allocation to = targetOrigin.object();
      int size = source.size;
      if (!source.canRead(from, start)
          || !target.canWrite(to, at)
          || (!mayOverlap && overlap(to, at, from, start, size))) {
        throw bail();
      }
      if (!source.isPlain(from, start)) {
        plain.lose();
        if (!copyWords(to, (int) at, from, (int) start)) {
          throw bail();
        }
        return;
      }
      // All is read first, as the ranges may overlap. The last part may overlap the one before it.
      int unit = Math.min(Long.BYTES, Integer.highestOneBit(size));
      long[] parts = new long[(size + unit - 1) / unit];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = from.read(start + Math.min(i * unit, size - unit), unit);
      }
      target.markPlain(to, at);
      for (int i = 0; i < parts.length; i++) {
        to.write(at + Math.min(i * unit, size - unit), unit, parts[i]);
      }
    }

    @TruffleBoundary
    private boolean copyWords(Allocation to, int at, Allocation from, int start) {
      return contents.copyWords(to, at, from, start, source.size);
    }
  }

  static final class SmallFill extends FastNode {
    private final Place target;
    private final NarrowNode value;

    SmallFill(Place target, NarrowNode value) {
      this.target = target;
      this.value = value;
    }

    @Override
    @ExplodeLoop
    public void run(VirtualFrame frame, int slot) {
      Pointer origin = target.origin.read(frame);
      long at = target.offset(frame, origin);
      Allocation to = origin.object();
      long pattern = value.read(frame) * 0x0101010101010101L;
      if (!target.canWrite(to, at)) {
        throw bail();
      }
      target.markPlain(to, at);
      int unit = Math.min(Long.BYTES, Integer.highestOneBit(target.size));
      for (int done = 0; done < target.size; done += unit) {
        to.write(at + Math.min(done, target.size - unit), unit, pattern);
      }
    }
  }

  /** A {@code memcpy} or {@code memmove} of any length, or with no source a {@code memset}. */
  static final class AnyLength extends FastNode {
    private final Memory memory;
    private final PointerNode target;
    private final @Nullable PointerNode source;
    private final NarrowNode value;
    private final NarrowNode length;
    private final boolean mayOverlap;

    AnyLength(
        Memory memory,
        PointerNode target,
        @Nullable PointerNode source,
        NarrowNode value,
        NarrowNode length,
        boolean mayOverlap) {
      this.memory = memory;
      this.target = target;
      this.source = source;
      this.value = value;
      this.length = length;
      this.mayOverlap = mayOverlap;
    }

    @Override
    public void run(VirtualFrame frame, int slot) {
      Pointer to = target.read(frame);
      Pointer from = source == null ? to : source.read(frame);
      byte filler = (byte) value.read(frame);
      long size = length.read(frame);
      if (memory.isWatched()
          || (!mayOverlap && overlap(to.object(), to.offset(), from.object(), from.offset(), size))
          || !write(to.object(), to.offset(), from.object(), from.offset(), filler, size)) {
        throw bail();
      }
    }

    @TruffleBoundary
    private boolean write(
        Allocation to, long at, Allocation from, long start, byte filler, long size) {
      if (size == 0 || !to.canRead(at, size) || !to.isWritable() || !from.canRead(start, size)) {
        return size == 0;
      }
      if (source == null) {
        Contents.fill(to, (int) at, (int) size, filler);
      } else {
        memory.contents().copy(to, (int) at, from, (int) start, (int) size);
      }
      return true;
    }
  }
}
