/**
 * Validates each change of the pass manager as it is made, on generated inputs and on the calls
 * that {@code main} makes.
 *
 * <p>Uses {@code validate} and {@code pass}.
 */
@NullMarked
package dev.assay.validate.opt;

import org.jspecify.annotations.NullMarked;
