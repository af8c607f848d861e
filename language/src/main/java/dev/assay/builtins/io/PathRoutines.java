package dev.assay.builtins.io;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.Names;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The POSIX functions that take a path or list a directory. */
public final class PathRoutines implements Routines {
  private static final int AT_FDCWD = -100;
  private static final int AT_SYMLINK_NOFOLLOW = 0x100;
  private static final int AT_REMOVEDIR = 0x200;
  private static final int PATH_MAX = 4096;
  private static final int USUAL_MASK = 0b000_010_010;
  private static final String PLACEHOLDER = "XXXXXX";

  // The end of a struct dirent.
  private static final int ENTRY_TYPE = 18;
  private static final int ENTRY_NAME = 19;
  private static final int ENTRY_BYTES = 280;

  private final Guest guest;
  private final FileTable files;
  private final GrantedDirectory directory;
  private final Map<Allocation, Listing> listings = new HashMap<>();

  private record Listing(int descriptor, Path path, Iterator<String> names) {}

  private record OpenDirectory(Path path) implements Device {
    @Override
    public byte[] read(int limit) throws SystemError {
      throw new SystemError(Errno.EISDIR);
    }

    @Override
    public FileStatus status() throws IOException {
      return FileStatus.of(path);
    }
  }

  public PathRoutines(Guest guest, FileTable files) {
    this.guest = guest;
    this.files = files;
    this.directory = files.directory();
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name.endsWith("64") ? name.substring(0, name.length() - 2) : name) {
      case "open", "__open_2" -> files.numeric(a -> open(text(a, 0), a.integer(1)));
      case "openat" -> files.numeric(a -> open(relative(a), a.integer(2)));
      case "creat" ->
          files.numeric(
              a -> open(text(a, 0), OpenFile.WRITE_ONLY | OpenFile.CREATE | OpenFile.TRUNCATE));
      case "mkstemp" ->
          files.numeric(
              a ->
                  open(
                      freeName(a.pointer(0)),
                      OpenFile.READ_WRITE | OpenFile.CREATE | OpenFile.EXCLUSIVE));
      case "mkdtemp" ->
          files.pointing(
              a -> {
                Files.createDirectory(directory.entry(freeName(a.pointer(0))));
                return a.pointer(0);
              });
      // Permissions are not modelled.
      case "umask" -> _ -> USUAL_MASK;
      case "chdir" -> files.numeric(a -> directory.enter(text(a, 0)));
      case "access", "chmod" ->
          files.numeric(
              a -> Files.exists(directory.resolve(text(a, 0))) ? 0 : guest.fail(Errno.ENOENT));
      case "stat" -> files.numeric(a -> status(text(a, 0), 0).storeAsStat(guest, a.pointer(1)));
      case "lstat" ->
          files.numeric(
              a -> status(text(a, 0), AT_SYMLINK_NOFOLLOW).storeAsStat(guest, a.pointer(1)));
      case "fstatat" ->
          files.numeric(a -> status(relative(a), a.integer(3)).storeAsStat(guest, a.pointer(2)));
      case "statx" -> files.numeric(a -> extendedStatus(a).storeAsStatx(guest, a.pointer(4)));
      case "remove", "unlink", "rmdir" -> files.numeric(a -> delete(name, text(a, 0)));
      case "unlinkat" ->
          files.numeric(
              a -> delete((a.integer(2) & AT_REMOVEDIR) != 0 ? "rmdir" : "unlink", relative(a)));
      case "mkdir" ->
          files.numeric(
              a -> {
                Files.createDirectory(directory.entry(text(a, 0)));
                return 0;
              });
      case "rename" ->
          files.numeric(
              a -> {
                Files.move(
                    directory.entry(text(a, 0)),
                    directory.entry(text(a, 1)),
                    StandardCopyOption.ATOMIC_MOVE);
                return 0;
              });
      case "opendir" -> files.pointing(a -> list(openDirectory(directory.resolve(text(a, 0)))));
      case "fdopendir" -> files.pointing(a -> list(a.integer(0)));
      case "readdir" -> files.pointing(a -> next(a.pointer(0)));
      case "dirfd" -> a -> listing(a.pointer(0)).descriptor;
      case "closedir" -> files.numeric(a -> close(a.pointer(0)));
      case "getcwd" ->
          files.pointing(a -> give(directory.resolve("."), a.pointer(0), a.unsigned(1)));
      case "realpath" ->
          files.pointing(
              a -> give(directory.resolve(text(a, 0)).toRealPath(), a.pointer(1), PATH_MAX));
      case "readlink" ->
          files.numeric(a -> readLink(directory.entry(text(a, 0)), a.pointer(1), a.unsigned(2)));
      case "basename" -> a -> a.pointer(0).plus(text(a, 0).lastIndexOf('/') + 1L);
      case "__xpg_basename" -> a -> part(a, "(?s).*?([^/]+|^/)/*");
      case "dirname" -> a -> part(a, "(?s)(.*[^/](?=/+[^/])|/).*");
      default -> null;
    };
  }

  private String text(Arguments arguments, int index) {
    return guest.string(arguments.pointer(index));
  }

  /** The path that a directory's descriptor and a name stand for together. */
  private String relative(Arguments arguments) throws SystemError {
    String name = text(arguments, 1);
    return arguments.integer(0) == AT_FDCWD || name.startsWith("/")
        ? name
        : Names.encode(pathOf(arguments.integer(0)).toString()) + "/" + name;
  }

  private Path pathOf(int descriptor) throws SystemError {
    if (files.device(descriptor) instanceof OpenDirectory(Path path)) {
      return path;
    }
    throw new SystemError(Errno.ENOTDIR);
  }

  private int open(String name, int flags) throws IOException, SystemError {
    Device special = files.special(name);
    if (special != null) {
      return files.add(special);
    }
    Path path = directory.resolve(name);
    return (flags & OpenFile.ACCESS_MODE) == OpenFile.READ_ONLY && Files.isDirectory(path)
        ? openDirectory(path)
        : files.add(directory.open(name, flags));
  }

  private int openDirectory(Path path) throws IOException, SystemError {
    GrantedDirectory.requireDirectory(path);
    return files.add(new OpenDirectory(path));
  }

  /** Completes a pattern to a name that no file has. */
  private String freeName(Pointer pattern) throws IOException, SystemError {
    String given = guest.string(pattern);
    if (!given.endsWith(PLACEHOLDER)) {
      throw new SystemError(Errno.EINVAL);
    }
    for (int number = 100_000; ; number++) {
      String name = given.substring(0, given.length() - PLACEHOLDER.length()) + number;
      if (!Files.exists(directory.entry(name), LinkOption.NOFOLLOW_LINKS)) {
        guest.writeString(pattern, name);
        return name;
      }
    }
  }

  private FileStatus status(String name, int flags) throws IOException, SystemError {
    boolean follows = (flags & AT_SYMLINK_NOFOLLOW) == 0 || name.matches("(?s)(.*/)?\\.{0,2}");
    return FileStatus.of(follows ? directory.resolve(name) : directory.entry(name));
  }

  /** Rust learns that {@code statx} exists from its refusal of a null path. */
  private FileStatus extendedStatus(Arguments arguments) throws IOException, SystemError {
    if (arguments.pointer(1).isNull()) {
      throw new SystemError(Errno.EFAULT);
    }
    return text(arguments, 1).isEmpty()
        ? files.device(arguments.integer(0)).status()
        : status(relative(arguments), arguments.integer(2));
  }

  private long delete(String function, String name) throws IOException, SystemError {
    Path path = directory.entry(name);
    boolean isDirectory = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    if (function.equals(isDirectory ? "unlink" : "rmdir") && Files.exists(path)) {
      throw new SystemError(isDirectory ? Errno.EISDIR : Errno.ENOTDIR);
    }
    Files.delete(path);
    return 0;
  }

  /** The names are sorted, so that a run does not depend on the host's file system. */
  private Pointer list(int descriptor) throws IOException, SystemError {
    Path path = directory.resolve(Names.encode(pathOf(descriptor).toString()));
    try (var entries = Files.list(path)) {
      List<String> names = new ArrayList<>(List.of(".", ".."));
      entries.map(entry -> entry.getFileName().toString()).sorted().forEach(names::add);
      Pointer handle = guest.machine().heap().allocateForLibrary(ENTRY_BYTES, "DIR");
      listings.put(handle.object(), new Listing(descriptor, path, names.iterator()));
      return handle;
    }
  }

  /** The handle itself holds the entry. */
  private Pointer next(Pointer handle) {
    Listing listing = listing(handle);
    if (guest.platform().wordBits() != 64) {
      throw Fault.unsupported("struct dirent on a 32-bit target");
    }
    if (!listing.names.hasNext()) {
      return Pointer.NULL;
    }
    String name = listing.names.next();
    guest.storeWord(handle, 1);
    guest.store(handle.plus(ENTRY_TYPE), 8, FileStatus.kindOf(listing.path.resolve(name)));
    guest.writeString(handle.plus(ENTRY_NAME), Names.encode(name));
    return handle;
  }

  private int close(Pointer handle) throws IOException, SystemError {
    int descriptor = listing(handle).descriptor;
    listings.remove(handle.object());
    return files.close(descriptor);
  }

  private Listing listing(Pointer handle) {
    Allocation object = guest.memory().check(handle, 1, 1, false).object();
    Listing listing = listings.get(object);
    if (listing == null) {
      throw Fault.undefined(Violation.LIBRARY, object + " is not an open DIR").about(object);
    }
    return listing;
  }

  private int readLink(Path link, Pointer buffer, long size) throws IOException {
    String target = Names.encode(Files.readSymbolicLink(link).toString());
    int length = Math.clamp(size, 0, target.length());
    guest.write(buffer, target.substring(0, length));
    return length;
  }

  /** Into the caller's buffer, or without one into a new block. */
  private Pointer give(Path path, Pointer buffer, long size) throws SystemError {
    String text = Names.encode(path.toString());
    if (buffer.isNull()) {
      return guest.duplicate(text);
    }
    if (Long.compareUnsigned(text.length(), size) >= 0) {
      throw new SystemError(Errno.ERANGE);
    }
    guest.writeString(buffer, text);
    return buffer;
  }

  /** Cuts the path down to the pattern's group, or gives a dot if it has none. */
  private Pointer part(Arguments arguments, String pattern) {
    String path = arguments.pointer(0).isNull() ? "" : text(arguments, 0);
    Matcher matcher = Pattern.compile(pattern).matcher(path);
    if (!matcher.matches()) {
      return guest.literal(".");
    }
    if (matcher.end(1) < path.length()) {
      guest.store(arguments.pointer(0).plus(matcher.end(1)), 8, 0);
    }
    return arguments.pointer(0).plus(matcher.start(1));
  }
}
