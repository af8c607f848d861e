/**
 * The state of a running guest: its values, its memory with provenance, and how a run ends early.
 *
 * <p>Uses the IR only for types and to name places. {@link dev.assay.runtime.Values} describes how
 * values are represented.
 */
@NullMarked
package dev.assay.runtime;

import org.jspecify.annotations.NullMarked;
