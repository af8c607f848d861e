/**
 * Decides, before any node is built, how a function is cut into statements and which frame slot
 * holds each value. Graal's compile time grows with the frame, so slots are few.
 *
 * <p>Uses the IR, and knows nothing of frames or nodes.
 */
@NullMarked
package dev.assay.nodes.plan;

import org.jspecify.annotations.NullMarked;
