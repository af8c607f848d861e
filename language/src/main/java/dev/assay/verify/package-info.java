/**
 * Checks that IR is well formed: types, dominance, phis, exception pads, calls and attributes.
 *
 * <p>Uses {@code source}, {@code arith}, {@code ir} and {@code ir.flow}.
 */
@NullMarked
package dev.assay.verify;

import org.jspecify.annotations.NullMarked;
