package dev.assay.builtins.io;

import dev.assay.builtins.abi.Errno;
import java.io.IOException;

/** What a file descriptor stands for. An operation that it does not allow fails. */
interface Device {
  /** At most {@code limit} bytes; none only at the end. */
  default byte[] read(int limit) throws IOException, SystemError {
    throw new SystemError(Errno.EBADF);
  }

  default void write(byte[] bytes) throws IOException, SystemError {
    throw new SystemError(Errno.EBADF);
  }

  /** As {@code lseek}. */
  default long seek(long offset, int whence) throws IOException, SystemError {
    throw new SystemError(Errno.ESPIPE);
  }

  default FileStatus status() throws IOException {
    return FileStatus.PIPE;
  }

  default void truncate(long size) throws IOException, SystemError {
    throw new SystemError(Errno.EINVAL);
  }

  /** Whether a {@code FILE} may hold back what is written to it. */
  default boolean wantsBuffering() {
    return false;
  }

  default void flush() throws IOException {}

  default void close() throws IOException {
    flush();
  }
}
