package dev.assay.source;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a file whole or not at all. */
public final class OutputFile {
  private OutputFile() {}

  public static void replace(Path file, String text) {
    replace(file, text.getBytes(StandardCharsets.UTF_8));
  }

  public static void replace(Path file, byte[] content) {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        // A device or a pipe cannot be replaced, and has no old content to lose.
        Files.write(file, content);
      } else {
        writeAndRename(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), content);
      }
    } catch (IOException e) {
      throw InputException.cannot("write", file, e);
    }
  }

  /** Makes the directory, and those above it, unless it is there. */
  public static void createDirectories(Path directory) {
    try {
      Files.createDirectories(directory.toAbsolutePath());
    } catch (IOException e) {
      throw InputException.cannot("create the directory", directory, e);
    }
  }

  private static void writeAndRename(Path file, byte[] content) throws IOException {
    Path draft =
        file.resolveSibling(
            ".assay-"
                + ProcessHandle.current().pid()
                + "-"
                + Thread.currentThread().threadId()
                + ".tmp");
    draft.toFile().deleteOnExit();
    try {
      Files.write(draft, content);
      if (Files.exists(file)
          && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
