/**
 * The meaning of each integer and floating-point operation, written once for the interpreter,
 * vector lanes and the constant folder. Integers of up to 64 bits are zero-extended {@code long}s
 * and floats are raw bits. Knows nothing of the IR, and of Truffle only the boundary annotation.
 */
@NullMarked
package dev.assay.arith;

import org.jspecify.annotations.NullMarked;
