/**
 * Whole modules: reading them from text or bitcode, linking several into one, and cutting one down.
 *
 * <p>Uses {@code source}, {@code tool}, {@code ir}, {@code text} and {@code verify}.
 */
@NullMarked
package dev.assay.link;

import org.jspecify.annotations.NullMarked;
