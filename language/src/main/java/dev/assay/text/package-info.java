/**
 * LLVM's textual IR: {@link dev.assay.text.IrParser} reads it, old spellings included, and {@link
 * dev.assay.text.IrPrinter} writes it. Reading does not verify.
 *
 * <p>Uses {@code source}, {@code arith} and {@code ir}.
 */
@NullMarked
package dev.assay.text;

import org.jspecify.annotations.NullMarked;
