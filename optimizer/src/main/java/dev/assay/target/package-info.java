/**
 * Descriptions of processors: registers, addressing modes, immediates and prices. They are data,
 * read from target files that users can extend. Uses only {@code source}, and knows nothing of the
 * IR.
 */
@NullMarked
package dev.assay.target;

import org.jspecify.annotations.NullMarked;
