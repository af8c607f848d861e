package dev.assay.builtins;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a guest may reach outside itself.
 *
 * @param directory the only place where it may open files, if any
 */
public record Host(InputStream in, OutputStream out, OutputStream err, @Nullable Path directory) {
  /** No input, no files, and output that goes nowhere. */
  public static Host silent() {
    return new Host(
        InputStream.nullInputStream(),
        OutputStream.nullOutputStream(),
        OutputStream.nullOutputStream(),
        null);
  }
}
