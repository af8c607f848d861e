/**
 * The SLP vectorizer. A {@code Seed} grows into a {@code PackTree} of like scalars, which is
 * lowered to {@code Recipe}s. Those are priced, scheduled and emitted, so the price is that of the
 * output.
 *
 * <p>It may use {@code analysis}, {@code cost}, {@code pass} and {@code transform.edit}.
 */
@NullMarked
package dev.assay.transform.vector;

import org.jspecify.annotations.NullMarked;
