/**
 * Measurements made with an installed LLVM: machine code from {@code llc}, throughput from {@code
 * llvm-mca}, and the estimates of LLVM's own cost model. Uses {@code ir}, {@code text}, {@code
 * target} and {@code cost}.
 */
@NullMarked
package dev.assay.audit.llvm;

import org.jspecify.annotations.NullMarked;
