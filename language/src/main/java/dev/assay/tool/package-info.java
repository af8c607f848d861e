/**
 * Finds and runs programs that are installed beside Assay, such as LLVM's tools.
 *
 * <p>Uses only the JDK.
 */
@NullMarked
package dev.assay.tool;

import org.jspecify.annotations.NullMarked;
