package dev.assay.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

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

  private static PrintStream buffered(OutputStream stream, boolean flushLines) {
    return new PrintStream(
        new BufferedOutputStream(stream, 1 << 16), flushLines, StandardCharsets.UTF_8);
  }
}
