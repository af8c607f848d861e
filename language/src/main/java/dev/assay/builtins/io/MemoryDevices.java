package dev.assay.builtins.io;

import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import java.util.Arrays;

/** Guest memory as a file. */
final class MemoryDevices {
  private MemoryDevices() {}

  /** The buffer of {@code fmemopen}. */
  static final class Fixed implements Device {
    private final Guest guest;
    private final Pointer buffer;
    private final long capacity;
    private final int flags;
    private long length;
    private long position;

    Fixed(Guest guest, Pointer buffer, long capacity, int flags) {
      this.guest = guest;
      this.buffer = buffer;
      this.capacity = capacity;
      this.flags = flags;
      boolean appends = (flags & OpenFile.APPEND) != 0;
      this.length =
          appends
              ? guest.string(buffer, capacity).length()
              : (flags & OpenFile.TRUNCATE) != 0 ? 0 : capacity;
      this.position = appends ? length : 0;
    }

    @Override
    public byte[] read(int limit) {
      byte[] bytes =
          guest.frozenBytes(buffer.plus(position), Math.clamp(length - position, 0, limit));
      position += bytes.length;
      return bytes;
    }

    @Override
    public void write(byte[] bytes) throws SystemError {
      if (!OpenFile.isWritable(flags)) {
        throw new SystemError(Errno.EBADF);
      }
      int count = (int) Math.min(bytes.length, capacity - position);
      guest.memory().writeBytes(buffer.plus(position), Arrays.copyOf(bytes, count));
      position += count;
      if (position > length) {
        length = position;
        guest.store(buffer.plus(Math.min(length, capacity - 1)), 8, 0);
      }
      if (count < bytes.length) {
        throw new SystemError(Errno.ENOSPC);
      }
    }

    @Override
    public long seek(long offset, int whence) throws SystemError {
      long wanted = OpenFile.target(offset, whence, position, length);
      if (wanted > capacity) {
        throw new SystemError(Errno.EINVAL);
      }
      position = wanted;
      return position;
    }

    @Override
    public boolean wantsBuffering() {
      return OpenFile.isWritable(flags);
    }
  }

  /**
   * The block of {@code open_memstream}, whose address and length go to two of the guest's
   * variables.
   */
  static final class Growing implements Device {
    private final Guest guest;
    private final Pointer blockVariable;
    private final Pointer lengthVariable;
    private Pointer block = Pointer.NULL;
    private long length;

    Growing(Guest guest, Pointer blockVariable, Pointer lengthVariable) throws SystemError {
      this.guest = guest;
      this.blockVariable = blockVariable;
      this.lengthVariable = lengthVariable;
      write(new byte[0]);
    }

    @Override
    public void write(byte[] bytes) throws SystemError {
      if (length + bytes.length >= block.object().size()) {
        Pointer larger = guest.allocate(2 * (length + bytes.length) + 1, 16, true);
        if (larger.isNull()) {
          throw new SystemError(Errno.ENOMEM);
        }
        guest.memory().copy(larger, block, length, false);
        guest.machine().heap().free(block);
        block = larger;
      }
      guest.memory().writeBytes(block.plus(length), bytes);
      length += bytes.length;
      guest.storePointer(blockVariable, block);
      guest.storeWord(lengthVariable, length);
    }

    @Override
    public long seek(long offset, int whence) throws SystemError {
      if (OpenFile.target(offset, whence, length, length) != length) {
        throw Fault.unsupported("seeking in a stream from open_memstream");
      }
      return length;
    }

    @Override
    public boolean wantsBuffering() {
      return true;
    }
  }
}
