/**
 * Input files, positions in them, and the error that reports bad input at a position.
 *
 * <p>Uses only the JDK.
 */
@NullMarked
package dev.assay.source;

import org.jspecify.annotations.NullMarked;
