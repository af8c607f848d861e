/**
 * Runs modules: {@link dev.assay.exec.Executor} for Java callers, and the registered Truffle
 * language for the polyglot API.
 *
 * <p>Joins the nodes, the machine and the library. It is the only way in for the other modules.
 */
@NullMarked
package dev.assay.exec;

import org.jspecify.annotations.NullMarked;
