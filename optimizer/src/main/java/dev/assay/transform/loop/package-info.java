/**
 * Loop passes: normal forms, rotation, invariant motion, deletion, unrolling and induction
 * variables.
 *
 * <p>Each pass puts loops into the form that it needs, so any order works. It may use {@code
 * analysis}, {@code cost}, {@code pass} and {@code transform.edit}.
 */
@NullMarked
package dev.assay.transform.loop;

import org.jspecify.annotations.NullMarked;
