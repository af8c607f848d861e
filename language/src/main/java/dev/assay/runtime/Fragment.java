package dev.assay.runtime;

/**
 * One byte of a stored value that is not plain bits. Loading all of its bytes in order gives the
 * value back unchanged, with all that it knew.
 *
 * @param value a scalar, or a vector whose lanes are not whole bytes
 * @param width the value's size in bits
 * @param index which of the value's bytes this is, in the order of memory
 */
public record Fragment(Object value, int width, int index) {}
