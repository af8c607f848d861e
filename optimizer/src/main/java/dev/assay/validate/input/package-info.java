/**
 * Test inputs that unfold as a run reads them, and the ways to draw, mutate and shrink them.
 *
 * <p>Uses {@code ir} and {@code arith}. Nothing here belongs to one machine, so both sides share
 * it.
 */
@NullMarked
package dev.assay.validate.input;

import org.jspecify.annotations.NullMarked;
