/**
 * Static counts: how often each block of a function runs, as a formula in the arguments. Formulas
 * come from trip counts, from conditions that the arguments decide, and else from guesses. It uses
 * scalar evolution, and never anything that a run has counted.
 */
@NullMarked
package dev.assay.analysis.count;

import org.jspecify.annotations.NullMarked;
