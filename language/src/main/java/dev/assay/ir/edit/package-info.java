/**
 * Promotion of stack slots to SSA values, which analyses need as well as passes.
 *
 * <p>It may use {@code ir} and {@code ir.flow}.
 */
@NullMarked
package dev.assay.ir.edit;

import org.jspecify.annotations.NullMarked;
