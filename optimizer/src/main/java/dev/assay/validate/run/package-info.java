/**
 * Runs one function on one input, with a model of all that lies outside it, and tells whether a
 * target's run refines a source's. The source runs first and decides what unknown callees do; the
 * target replays that.
 *
 * <p>Uses {@code exec} and {@code validate.input}.
 */
@NullMarked
package dev.assay.validate.run;

import org.jspecify.annotations.NullMarked;
