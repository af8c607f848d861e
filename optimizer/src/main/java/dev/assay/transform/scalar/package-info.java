/**
 * The passes that work on values and leave the edges alone: sroa, instsimplify, early-cse and dce.
 *
 * <p>It may use {@code analysis}, {@code pass} and {@code transform.edit}.
 */
@NullMarked
package dev.assay.transform.scalar;

import org.jspecify.annotations.NullMarked;
