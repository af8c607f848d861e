/**
 * Campaigns: numbered batches of functions, checked on all cores, with findings reduced, told apart
 * and saved so that a campaign can be resumed, split into shards and merged.
 *
 * <p>Uses its own subpackages, {@code pass} and {@code target}.
 */
@NullMarked
package dev.assay.fuzz;

import org.jspecify.annotations.NullMarked;
