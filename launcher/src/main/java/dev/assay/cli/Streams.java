package dev.assay.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * The standard streams of one invocation, so that tests can run commands in process.
 *
 * @param terminal whether a person is watching, which allows colour and progress bars
 */
public record Streams(InputStream in, PrintStream out, PrintStream err, boolean terminal) {
  static Streams ofProcess() {
    return new Streams(
        System.in,
        buffered(FileDescriptor.out, false),
        buffered(FileDescriptor.err, true),
        Boolean.getBoolean("assay.terminal"));
  }

  private static PrintStream buffered(FileDescriptor descriptor, boolean flushLines) {
    return new PrintStream(
        new BufferedOutputStream(new FileOutputStream(descriptor), 1 << 16),
        flushLines,
        StandardCharsets.UTF_8);
  }
}
