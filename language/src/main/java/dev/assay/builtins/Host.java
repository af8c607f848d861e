package dev.assay.builtins;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a guest may reach outside itself.
 *
 * @param directory the only place where it may open files, if any
 */
public record Host(
    InputStream in,
    OutputStream out,
    OutputStream err,
    @Nullable Path directory,
    Map<String, String> environment,
    InstantSource clock) {
  /** With an empty environment and the system's clock. */
  public Host(InputStream in, OutputStream out, OutputStream err, @Nullable Path directory) {
    this(in, out, err, directory, Map.of(), InstantSource.system());
  }

  /** No input, no files, output that goes nowhere, and a clock that stands still. */
  public static Host silent() {
    return new Host(
        InputStream.nullInputStream(),
        OutputStream.nullOutputStream(),
        OutputStream.nullOutputStream(),
        null,
        Map.of(),
        InstantSource.fixed(Instant.EPOCH));
  }
}
