/**
 * The output of {@code assay cost}: tables for a terminal, JSON Lines and an HTML page. Uses {@code
 * audit}, and computes no figure of its own.
 */
@NullMarked
package dev.assay.report.cost;

import org.jspecify.annotations.NullMarked;
