/**
 * Enforces the promises that attributes make about a call.
 *
 * <p>A promise about memory is first checked against the callee's text. Only what cannot be proved
 * there is watched while the call runs, which is slow.
 */
@NullMarked
package dev.assay.semantics.contract;

import org.jspecify.annotations.NullMarked;
