/**
 * The target-independent intrinsics. Those that work lane by lane wrap an {@code arith} operation,
 * and {@code semantics} lifts them over vectors, poison and undef.
 */
@NullMarked
package dev.assay.builtins.intrinsic;

import org.jspecify.annotations.NullMarked;
