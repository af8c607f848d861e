package dev.assay.builtins.io;

import dev.assay.builtins.abi.Errno;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;

/** A file under the granted directory. */
record OpenFile(Path path, SeekableByteChannel channel, int flags) implements Device {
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
    if (!isWritable(flags)) {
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
    return channel.position(target(offset, whence, channel.position(), channel.size())).position();
  }

  /** Where a seek leads. */
  static long target(long offset, int whence, long position, long size) throws SystemError {
    long target = offset + (whence == SEEK_CUR ? position : whence == SEEK_END ? size : 0);
    if (target < 0 || whence < SEEK_SET || whence > SEEK_END) {
      throw new SystemError(Errno.EINVAL);
    }
    return target;
  }

  /** An open file may have been removed. */
  @Override
  public FileStatus status() throws IOException {
    return Files.exists(path)
        ? FileStatus.of(path)
        : new FileStatus(FileStatus.REGULAR, channel.size(), 0, Instant.EPOCH);
  }

  @Override
  public void truncate(long size) throws IOException, SystemError {
    if (size < 0 || !isWritable(flags)) {
      throw new SystemError(Errno.EINVAL);
    }
    long position = channel.position();
    if (size > channel.truncate(size).size()) {
      channel.position(size - 1).write(ByteBuffer.allocate(1));
    }
    channel.position(position);
  }

  @Override
  public boolean wantsBuffering() {
    return isWritable(flags);
  }

  static boolean isWritable(int flags) {
    return (flags & ACCESS_MODE) != READ_ONLY;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
