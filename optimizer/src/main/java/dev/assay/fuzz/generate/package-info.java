/**
 * Makes functions to test optimizers with: from nothing ({@link dev.assay.fuzz.generate.Generator})
 * or by changing a user's ({@link dev.assay.fuzz.generate.Mutator}). Equal seeds give equal
 * functions.
 *
 * <p>Uses the language module and {@code transform.edit}.
 */
@NullMarked
package dev.assay.fuzz.generate;

import org.jspecify.annotations.NullMarked;
