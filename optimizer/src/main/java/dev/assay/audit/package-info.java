/**
 * Checks a cost model, in three separate ways: predicted against executed counts, decisions against
 * their executed gain, and prices against LLVM's machine code. Uses {@code cost}, {@code pass},
 * {@code analysis} and {@code exec}.
 */
@NullMarked
package dev.assay.audit;

import org.jspecify.annotations.NullMarked;
