package dev.assay.source;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The name and bytes of an input, kept so that a message can quote the line it is about. */
public final class SourceFile {
  private final String name;
  private final byte[] bytes;
  private volatile int @Nullable [] lineStarts;

  /** Takes ownership of {@code bytes}. */
  public SourceFile(String name, byte[] bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  public static SourceFile of(String name, String text) {
    return new SourceFile(name, text.getBytes(StandardCharsets.UTF_8));
  }

  public String name() {
    return name;
  }

  /** The content itself, not a copy: callers must not change it. */
  public byte[] bytes() {
    return bytes;
  }

  public Position at(int offset) {
    return new Position(this, offset);
  }

  /** The offset after the byte order mark, if there is one. */
  public int start() {
    return bytes.length >= 3 && text(0, 3).equals("\uFEFF") ? 3 : 0;
  }

  /** The line, counted from 1, that holds the byte at {@code offset}. */
  int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  int startOfLine(int line) {
    return line == 1 ? start() : lineStarts()[line - 1];
  }

  int endOfLine(int line) {
    int[] starts = lineStarts();
    int end = line < starts.length ? starts[line] - 1 : bytes.length;
    return end > starts[line - 1] && bytes[end - 1] == '\r' ? end - 1 : end;
  }

  String text(int from, int to) {
    return new String(bytes, from, Math.max(0, to - from), StandardCharsets.UTF_8);
  }

  private int[] lineStarts() {
    int[] starts = lineStarts;
    if (starts == null) {
      starts =
          IntStream.rangeClosed(0, bytes.length).filter(i -> i == 0 || endsLine(i - 1)).toArray();
      lineStarts = starts;
    }
    return starts;
  }

  private boolean endsLine(int offset) {
    return bytes[offset] == '\n'
        || (bytes[offset] == '\r' && (offset + 1 == bytes.length || bytes[offset + 1] != '\n'));
  }

  @Override
  public String toString() {
    return name;
  }
}
