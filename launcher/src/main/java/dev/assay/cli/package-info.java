/**
 * The command line: one class per command, and what they share.
 *
 * <p>A command parses options and prints; the work is done by the other modules.
 */
@NullMarked
package dev.assay.cli;

import org.jspecify.annotations.NullMarked;
