/**
 * How values lie in the local variables of generated methods, how those methods call each other,
 * and how they hand back to the interpreter. Knows nothing of statements or blocks.
 */
@NullMarked
package dev.assay.nodes.bytecode;

import org.jspecify.annotations.NullMarked;
