package dev.assay.cli;

import dev.assay.source.OutputFile;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * The standard streams of one invocation, so that tests can run commands in process.
 *
 * @param terminal whether a person is watching, which allows colour and progress bars
 */
public record Streams(InputStream in, PrintStream out, PrintStream err, boolean terminal) {
  static Streams ofProcess() {
    boolean terminal = Boolean.getBoolean("assay.terminal");
    return new Streams(
        System.in,
        buffered(new StandardOutput(), terminal),
        buffered(new FileOutputStream(FileDescriptor.err), true),
        terminal);
  }

  /** Whether the path is {@code -}, which stands for standard input or output. */
  static boolean isStandard(Path path) {
    return path.toString().equals("-");
  }

  /** Replaces the file, or with {@code -} prints the text. */
  void write(Path path, String text) {
    if (isStandard(path)) {
      out.print(text);
      out.flush();
    } else {
      OutputFile.replace(path, text);
    }
  }

  /** Tells of a fault in Assay itself, and gives the exit status for it. */
  int internalError(String description, Throwable cause) {
    err.println("internal error: " + description);
    if (System.getenv("ASSAY_DEBUG") == null) {
      err.println("Set ASSAY_DEBUG=1 to see where.");
    } else {
      cause.printStackTrace(err);
    }
    return ExitStatus.INTERNAL_ERROR;
  }

  private static PrintStream buffered(OutputStream stream, boolean flushLines) {
    return new PrintStream(
        new BufferedOutputStream(stream, 1 << 16), flushLines, StandardCharsets.UTF_8);
  }
}
