/**
 * LLVM IR in memory: types, constants, mutable SSA with use lists, attributes and metadata. Names
 * and strings hold one byte in each {@code char}. Threads may change different functions at once.
 *
 * <p>Uses {@code source} and {@code arith}, and knows nothing of Truffle.
 */
@NullMarked
package dev.assay.ir;

import org.jspecify.annotations.NullMarked;
