package dev.assay.builtins.io;

import dev.assay.builtins.abi.Errno;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotLinkException;

/** A failure that the guest sees in {@code errno}. */
final class SystemError extends Exception {
  private static final long serialVersionUID = 1L;

  private final Errno errno;

  SystemError(Errno errno) {
    super(errno.name(), null, false, false);
    this.errno = errno;
  }

  SystemError(IOException cause) {
    this(
        switch (cause) {
          case NoSuchFileException _ -> Errno.ENOENT;
          case AccessDeniedException _ -> Errno.EACCES;
          case FileAlreadyExistsException _ -> Errno.EEXIST;
          case DirectoryNotEmptyException _ -> Errno.ENOTEMPTY;
          case NotLinkException _ -> Errno.EINVAL;
          default -> Errno.EIO;
        });
  }

  Errno errno() {
    return errno;
  }
}
