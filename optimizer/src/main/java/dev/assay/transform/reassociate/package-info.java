/**
 * Reassociation: flattens a tree of one associative operation, plans other ways to compute it, and
 * builds the cheapest. Uses {@code analysis}, {@code cost}, {@code pass} and {@code
 * transform.edit}.
 */
@NullMarked
package dev.assay.transform.reassociate;

import org.jspecify.annotations.NullMarked;
