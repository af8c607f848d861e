/**
 * {@code simplifycfg}: rules that each look at one block and its neighbours, and the loop that
 * applies them. The rules that trade a branch for other work ask the cost model first.
 *
 * <p>It may use {@code analysis}, {@code cost} and {@code transform.edit}.
 */
@NullMarked
package dev.assay.transform.cfg;

import org.jspecify.annotations.NullMarked;
