/**
 * What every library function is built from: its arguments, the platform's C types, and checked
 * access to guest memory. May use {@code arith}, {@code ir} and {@code runtime}.
 */
@NullMarked
package dev.assay.builtins.abi;

import org.jspecify.annotations.NullMarked;
