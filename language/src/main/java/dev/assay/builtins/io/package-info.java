/**
 * Descriptors, {@code FILE} streams, and the printf and scanf families. All access to the host's
 * files goes through {@link dev.assay.builtins.io.GrantedDirectory}. May use {@code abi} and {@code
 * format}.
 */
@NullMarked
package dev.assay.builtins.io;

import org.jspecify.annotations.NullMarked;
