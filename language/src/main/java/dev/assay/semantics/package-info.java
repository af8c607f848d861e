/**
 * What each instruction means for any operands, poison and undef included. Nodes fall back on it
 * whenever their fast path does not apply.
 *
 * <p>Uses {@code arith} for results, {@code ir} and {@code runtime}; it holds no Truffle node.
 */
@NullMarked
package dev.assay.semantics;

import org.jspecify.annotations.NullMarked;
