/**
 * The passes by name, the default pipeline, and the printers of analyses.
 *
 * <p>It is the only package that may know every transform.
 */
@NullMarked
package dev.assay.pipeline;

import org.jspecify.annotations.NullMarked;
