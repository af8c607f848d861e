/**
 * Turns expressions of scalar evolution back into IR: first a recipe, then its price, then its
 * code.
 *
 * <p>It may use {@code analysis} and {@code cost}, changes no edge, and knows no pass.
 */
@NullMarked
package dev.assay.transform.loop.expand;

import org.jspecify.annotations.NullMarked;
