/**
 * What the commands print: terminal text, JSON and HTML.
 *
 * <p>It may use every other module, and knows no command.
 */
@NullMarked
package dev.assay.report;

import org.jspecify.annotations.NullMarked;
