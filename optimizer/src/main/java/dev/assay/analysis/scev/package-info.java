/**
 * Scalar evolution: integers and pointers as expressions of loop iterations, and trip counts. The
 * expression of a value equals it wherever the value is computed and is not poison. It reads the IR
 * and its loop forest, and changes nothing.
 */
@NullMarked
package dev.assay.analysis.scev;

import org.jspecify.annotations.NullMarked;
