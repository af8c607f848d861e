package dev.assay.builtins.abi;

import dev.assay.runtime.Pointer;
import java.util.function.Consumer;

/** A variable that the library defines: its size, and what sets up its zeroed bytes. */
public record Variable(int size, Consumer<Pointer> fill) {}
