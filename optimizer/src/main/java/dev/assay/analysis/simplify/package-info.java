/**
 * Finds a constant or an existing value that may replace an instruction, without changing the IR.
 *
 * <p>Every answer refines the instruction, poison and undef included. All arithmetic is {@code
 * arith}'s.
 */
@NullMarked
package dev.assay.analysis.simplify;

import org.jspecify.annotations.NullMarked;
