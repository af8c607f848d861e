/**
 * Facts about a function that passes and cost models share: effects, aliasing and known bits.
 *
 * <p>An analysis never changes the IR. It may use {@code ir} and {@code arith}.
 */
@NullMarked
package dev.assay.analysis;

import org.jspecify.annotations.NullMarked;
