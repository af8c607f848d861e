package dev.assay.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * The process's standard output. A {@link PrintStream} would hide a failure to write, so here it
 * ends the process.
 */
final class StandardOutput extends FileOutputStream {
  /** What a shell shows for a process that {@code SIGPIPE} ended. */
  private static final int CLOSED_PIPE = 141;

  StandardOutput() {
    super(FileDescriptor.out);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      super.write(bytes, offset, length);
    } catch (IOException e) {
      boolean closed = "Broken pipe".equals(e.getMessage());
      if (!closed) {
        System.err.println("error: cannot write to standard output: " + e.getMessage());
      }
      System.exit(closed ? CLOSED_PIPE : ExitStatus.BAD_INPUT);
    }
  }
}
