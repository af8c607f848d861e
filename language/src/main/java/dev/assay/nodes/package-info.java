/**
 * The Truffle nodes that run functions: statements, blocks, calls, and loops that compile as units
 * of their own. Nodes are built when control first reaches them.
 *
 * <p>They hold control flow only. What an instruction means is in {@code semantics}.
 */
@NullMarked
package dev.assay.nodes;

import org.jspecify.annotations.NullMarked;
