/**
 * Puts an optimizer, Assay's own or an outside one, on trial: runs it on a module, compares the
 * result by execution, and says what went wrong.
 *
 * <p>Uses {@code pass}, {@code cost} and {@code validate}.
 */
@NullMarked
package dev.assay.fuzz.trial;

import org.jspecify.annotations.NullMarked;
