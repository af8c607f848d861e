/**
 * Shrinks a failing trial, both its IR and its passes, for as long as it fails in the same way.
 *
 * <p>Uses {@code fuzz.trial} and {@code transform.edit}.
 */
@NullMarked
package dev.assay.fuzz.reduce;

import org.jspecify.annotations.NullMarked;
