/**
 * The results of {@code assay diff} as text, JSON Lines and JUnit XML, and those of validation in
 * {@code assay opt}.
 */
@NullMarked
package dev.assay.report.diff;

import org.jspecify.annotations.NullMarked;
