/**
 * Edits that many passes need: to edges, dead code, copies of blocks, SSA form and annotations.
 *
 * <p>Each leaves the function valid. It may use {@code analysis}, and knows no pass.
 */
@NullMarked
package dev.assay.transform.edit;

import org.jspecify.annotations.NullMarked;
