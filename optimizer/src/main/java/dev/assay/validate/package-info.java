/**
 * Decides, by running both on many inputs, whether one function refines another. {@link
 * dev.assay.validate.Validator} is the way in.
 *
 * <p>Uses {@code exec}, and watches the pass manager from outside. No transform knows of it.
 */
@NullMarked
package dev.assay.validate;

import org.jspecify.annotations.NullMarked;
