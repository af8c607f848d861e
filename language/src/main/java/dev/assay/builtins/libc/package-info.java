/**
 * The C library apart from input and output: allocation, strings, numbers, mathematics, time and
 * the process. May use {@code abi}, {@code format} and {@code io}.
 */
@NullMarked
package dev.assay.builtins.libc;

import org.jspecify.annotations.NullMarked;
