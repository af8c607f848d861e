/**
 * The C++ runtime of the Itanium ABI, and the compiled parts of libstdc++ that its headers rely on.
 * May use {@code abi}, {@code format}, {@code io} and {@code libc}.
 */
@NullMarked
package dev.assay.builtins.cxx;

import org.jspecify.annotations.NullMarked;
