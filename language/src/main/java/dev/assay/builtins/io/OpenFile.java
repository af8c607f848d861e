package dev.assay.builtins.io;

import dev.assay.builtins.abi.Errno;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;

/** A file under the granted directory. */
record OpenFile(SeekableByteChannel channel, int flags) implements Device {
  // The flags of open, as Linux numbers them.
  static final int READ_ONLY = 0;
  static final int WRITE_ONLY = 1;
  static final int READ_WRITE = 2;
  static final int ACCESS_MODE = 3;
  static final int CREATE = 0x40;
  static final int EXCLUSIVE = 0x80;
  static final int TRUNCATE = 0x200;
  static final int APPEND = 0x400;

  static final int SEEK_SET = 0;
  static final int SEEK_CUR = 1;
  static final int SEEK_END = 2;

  @Override
  public byte[] read(int limit) throws IOException, SystemError {
    if ((flags & ACCESS_MODE) == WRITE_ONLY) {
      throw new SystemError(Errno.EBADF);
    }
    byte[] bytes = new byte[limit];
    return Arrays.copyOf(bytes, Math.max(0, channel.read(ByteBuffer.wrap(bytes))));
  }

  @Override
  public void write(byte[] bytes) throws IOException, SystemError {
    if (!wantsBuffering()) {
      throw new SystemError(Errno.EBADF);
    }
    if ((flags & APPEND) != 0) {
      channel.position(channel.size());
    }
    ByteBuffer rest = ByteBuffer.wrap(bytes);
    while (rest.hasRemaining()) {
      channel.write(rest);
    }
  }

  @Override
  public long seek(long offset, int whence) throws IOException, SystemError {
    long position =
        offset
            + (whence == SEEK_CUR ? channel.position() : whence == SEEK_END ? channel.size() : 0);
    if (position < 0 || whence < SEEK_SET || whence > SEEK_END) {
      throw new SystemError(Errno.EINVAL);
    }
    channel.position(position);
    return position;
  }

  @Override
  public boolean wantsBuffering() {
    return (flags & ACCESS_MODE) != READ_ONLY;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
