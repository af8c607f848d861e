/**
 * Turns calls on constant objects into JVM bytecode, by partial evaluation of their methods' own
 * bytecode. It follows Truffle's annotations as Graal does, but leaves all optimization to HotSpot,
 * and so is done in microseconds for each instruction.
 *
 * <p>Knows nothing of the IR.
 */
@NullMarked
package dev.assay.specialize;

import org.jspecify.annotations.NullMarked;
