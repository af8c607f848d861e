/**
 * The code that a module calls but does not contain: intrinsics, the C library and the C++ runtime.
 * This package wires its sub-packages together, and may use {@code runtime} and {@code semantics}.
 */
@NullMarked
package dev.assay.builtins;

import org.jspecify.annotations.NullMarked;
