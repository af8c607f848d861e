/**
 * Expression trees for plain values. They hold no error handling: on poison, undef or a failed
 * check they throw {@link dev.assay.nodes.fast.Bail} before any effect, and the statement is done
 * again by {@code semantics}. Until a node has bailed once, compiled code only tests for it.
 */
@NullMarked
package dev.assay.nodes.fast;

import org.jspecify.annotations.NullMarked;
