/**
 * Loop strength reduction: finds the uses of a loop's induction variables, writes formulae for each
 * in terms of candidate counters, searches for the cheapest set, and rewrites the loop.
 */
@NullMarked
package dev.assay.transform.loop.reduce;

import org.jspecify.annotations.NullMarked;
