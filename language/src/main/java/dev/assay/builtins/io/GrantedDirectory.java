package dev.assay.builtins.io;

import dev.assay.builtins.abi.Errno;
import dev.assay.ir.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The only part of the host's file system that the guest can reach, and at first its working
 * directory. A path is judged by where it really leads, after links and {@code ..} have been
 * followed.
 */
final class GrantedDirectory {
  private final @Nullable Path directory;
  private final Consumer<String> onRefusal;

  /** The working directory, as a path from the granted one. */
  private Path working = Path.of("");

  /** With no directory, every path is refused. */
  GrantedDirectory(@Nullable Path directory, Consumer<String> onRefusal) {
    this.directory = directory;
    this.onRefusal = onRefusal;
  }

  Device open(String name, int flags) throws IOException, SystemError {
    Path path = resolve(name);
    if (Files.isDirectory(path)) {
      throw new SystemError(Errno.EISDIR);
    }
    List<OpenOption> options = new ArrayList<>(List.of(LinkOption.NOFOLLOW_LINKS));
    int access = flags & OpenFile.ACCESS_MODE;
    if (access != OpenFile.WRITE_ONLY) {
      options.add(StandardOpenOption.READ);
    }
    if (access != OpenFile.READ_ONLY || (flags & OpenFile.CREATE) != 0) {
      options.add(StandardOpenOption.WRITE);
    }
    if ((flags & OpenFile.CREATE) != 0) {
      options.add(
          (flags & OpenFile.EXCLUSIVE) != 0
              ? StandardOpenOption.CREATE_NEW
              : StandardOpenOption.CREATE);
    }
    if ((flags & OpenFile.TRUNCATE) != 0) {
      options.add(StandardOpenOption.TRUNCATE_EXISTING);
    }
    return new OpenFile(
        path, Files.newByteChannel(path, options.toArray(OpenOption[]::new)), flags);
  }

  /** As {@code chdir}. */
  int enter(String name) throws IOException, SystemError {
    Path path = resolve(name);
    requireDirectory(path);
    working = root(name).relativize(path);
    return 0;
  }

  static void requireDirectory(Path path) throws SystemError {
    if (!Files.isDirectory(path)) {
      throw new SystemError(Files.exists(path) ? Errno.ENOTDIR : Errno.ENOENT);
    }
  }

  /** A file that is gone when it is closed. */
  Device openTemporary() throws IOException, SystemError {
    Path path = Files.createTempFile(resolve("."), "tmpfile", "");
    return new OpenFile(
        path,
        Files.newByteChannel(
            path,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE),
        OpenFile.READ_WRITE);
  }

  /** Where the name leads. The file need not exist, but its directory must. */
  Path resolve(String name) throws IOException, SystemError {
    Path path = spelled(name);
    return Files.exists(path) ? admit(name, path.toRealPath(), true) : entry(name);
  }

  /** The directory entry itself, which may be a link, for removing or renaming it. */
  Path entry(String name) throws IOException, SystemError {
    Path path = spelled(name);
    Path parent = path.getParent();
    if (parent == null || !Files.isDirectory(parent)) {
      Path existing = path;
      while (!Files.exists(existing) && existing.getParent() != null) {
        existing = existing.getParent();
      }
      // Whether something outside exists is not the guest's to learn.
      boolean inDirectory = Files.isDirectory(admit(name, existing.toRealPath(), true));
      throw new SystemError(inDirectory ? Errno.ENOENT : Errno.ENOTDIR);
    }
    return admit(name, parent.toRealPath().resolve(path.getFileName()).normalize(), false);
  }

  private Path spelled(String name) throws IOException, SystemError {
    if (name.isEmpty()) {
      throw new SystemError(Errno.ENOENT);
    }
    try {
      return root(name).resolve(working).resolve(Names.decode(name));
    } catch (InvalidPathException _) {
      throw new SystemError(Errno.EINVAL);
    }
  }

  private Path admit(String name, Path path, boolean mayBeRoot) throws IOException, SystemError {
    Path root = root(name);
    if (!path.startsWith(root) || (!mayBeRoot && path.equals(root))) {
      throw refuse(name);
    }
    return path;
  }

  private Path root(String name) throws IOException, SystemError {
    if (directory == null) {
      throw refuse(name);
    }
    return directory.toRealPath();
  }

  private SystemError refuse(String name) {
    onRefusal.accept(name);
    return new SystemError(Errno.EACCES);
  }
}
