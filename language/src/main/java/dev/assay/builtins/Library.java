package dev.assay.builtins;

import dev.assay.runtime.Builtin;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Externals;
import dev.assay.runtime.Machine;
import org.jspecify.annotations.Nullable;

/** The C library and the C++ runtime of one machine. */
public final class Library implements Externals {
  public Library(Machine machine, Host host) {}

  @Override
  public @Nullable Builtin function(ExternalCall call) {
    return null;
  }
}
