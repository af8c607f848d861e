/**
 * Derives a target file by measurement: prices from tiny functions, and the weights of the context
 * rules from real ones. Uses {@code audit.llvm}, {@code cost} and {@code target}.
 */
@NullMarked
package dev.assay.audit.calibrate;

import org.jspecify.annotations.NullMarked;
