package dev.assay.source;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
    } catch (NoSuchFileException e) {
      throw new InputException("cannot write '" + file + "': no such directory");
    } catch (AccessDeniedException e) {
      throw new InputException("cannot write '" + file + "': permission denied");
    } catch (IOException e) {
      throw new InputException("cannot write '" + file + "': " + e.getMessage());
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
