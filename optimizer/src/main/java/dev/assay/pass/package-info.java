/**
 * What a pass is, and the manager that runs passes, numbers their decisions and lets others watch.
 *
 * <p>It may use {@code analysis} and {@code cost}, and knows no particular pass.
 */
@NullMarked
package dev.assay.pass;

import org.jspecify.annotations.NullMarked;
