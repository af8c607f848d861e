package dev.assay.builtins.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * One of the three standard descriptors. Standard output is flushed before either of the others is
 * used, so that the user sees everything in the order in which it happened.
 */
sealed interface Console extends Device {
  record Input(InputStream in, OutputStream out) implements Console {
    @Override
    public byte[] read(int limit) throws IOException {
      out.flush();
      byte[] bytes = new byte[limit];
      return Arrays.copyOf(bytes, Math.max(0, in.read(bytes)));
    }
  }

  record Output(OutputStream out) implements Console {
    @Override
    public void write(byte[] bytes) throws IOException {
      out.write(bytes);
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }
  }

  record Diagnostics(OutputStream err, OutputStream out) implements Console {
    @Override
    public void write(byte[] bytes) throws IOException {
      out.flush();
      err.write(bytes);
      err.flush();
    }
  }
}
