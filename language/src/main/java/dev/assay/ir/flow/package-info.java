/**
 * The shape of a control-flow graph: block orders and dominance. Each result is a snapshot, good
 * while the function's CFG modification count stays the same.
 *
 * <p>Uses {@code ir}.
 */
@NullMarked
package dev.assay.ir.flow;

import org.jspecify.annotations.NullMarked;
