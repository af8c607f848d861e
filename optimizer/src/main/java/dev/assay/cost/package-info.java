/**
 * The cost model: what operations, instructions and whole functions cost on a target, itemised, and
 * the record of a decision that rests on such costs. Uses {@code ir}, {@code analysis} and {@code
 * target}.
 */
@NullMarked
package dev.assay.cost;

import org.jspecify.annotations.NullMarked;
